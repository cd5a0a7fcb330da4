#!/bin/sh
# The hook for the pre-commit framework. It runs redgreen from pre-commit's clone of this project.
config=$(dirname -- "$0")/../../deno.json

if [ -n "${PRE_COMMIT_TO_REF:-}" ]; then
  set -- "$PRE_COMMIT_FROM_REF..$PRE_COMMIT_TO_REF" "$@"
else
  set -- --staged "$@"
fi
set -- task --quiet --config "$config" redgreen --format text "$@"

# NODE_OPTIONS is for the tests, and npx would obey it too.
export REDGREEN_NODE_OPTIONS="${REDGREEN_NODE_OPTIONS:-} ${NODE_OPTIONS:-}"
unset NODE_OPTIONS

# A package manager that started git has left its own folder in this variable.
export INIT_CWD="$PWD"
pinned=deno@2.9.6
if deno --version 2>/dev/null | grep -qF "deno ${pinned#*@} " || ! command -v npx >/dev/null; then
  deno "$@"
else
  npx -y "$pinned" "$@"
fi
status=$?

# A change with no test, or with nothing to check, goes through.
[ "$status" = 3 ] || exit "$status"
