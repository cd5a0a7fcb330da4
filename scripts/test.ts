// Runs the suite: all of it, or what the arguments name. They go on to `deno test`.
import { join } from "@std/path";
import { installNode, installPython, putDenoOnPath, ROOT, run } from "./tools.ts";

await Promise.all([
  installPython("python", join(ROOT, "tests", "tools", "requirements.txt")),
  installNode("node", join(ROOT, "tests", "tools", "package.json")),
  installNode("more-runners", join(ROOT, "tests", "tools", "more_runners", "package.json")),
]);
putDenoOnPath();
// Much of the suite waits for a time limit, so more files run at once than there are cores.
if (!Deno.env.has("DENO_JOBS")) {
  Deno.env.set("DENO_JOBS", String(navigator.hardwareConcurrency + 2));
}
const named = Deno.args.some((arg) => /^(\.[\\/])?tests\b/.test(arg));
await run([
  Deno.execPath(),
  "test",
  "--allow-all",
  "--no-check",
  "--parallel",
  ...Deno.args,
  ...named ? [] : ["tests"],
]);
