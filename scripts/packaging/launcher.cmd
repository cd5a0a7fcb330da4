@echo off
rem Starts the bundled redgreen with the Deno that was installed beside it.
setlocal
set "DENO_NO_UPDATE_CHECK=1"
rem NODE_OPTIONS is for the tests, and Deno would obey it too. It may hold quotes of its own.
if defined NODE_OPTIONS set REDGREEN_NODE_OPTIONS=%REDGREEN_NODE_OPTIONS% %NODE_OPTIONS%
set NODE_OPTIONS=
set "REDGREEN_LIB=%~dp0..\lib\redgreen"
rem Deno opens a UNC path only with every permission.
"%REDGREEN_LIB%\deno.exe" run --quiet --cached-only --config "%REDGREEN_LIB%\deno.json" --allow-all "%REDGREEN_LIB%\redgreen.js" %*
exit /b %ERRORLEVEL%
