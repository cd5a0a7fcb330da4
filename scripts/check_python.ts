// Runs ruff and mypy on the Python plug-ins.
import { join } from "@std/path";
import { installPython, pythonIn, ROOT, run } from "./tools.ts";

if (await installPython("linters", join(ROOT, "scripts", "linters.txt"))) {
  const python = [pythonIn("linters"), "-m"];
  await run([...python, "ruff", "format", "--check", "src"]);
  await run([...python, "ruff", "check", "src"]);
  await run([...python, "mypy", "--strict", "src/ecosystems/python"]);
} else {
  console.error("Cannot check the Python plug-ins: install Python 3.10 or later, with venv.");
  Deno.exit(1);
}
