// `deno task install`: puts redgreen where Deno puts the programs that it installs.
import { homedir } from "node:os";
import { DELIMITER, dirname, join, resolve } from "@std/path";
import { ifMissing } from "../../src/base/errors.ts";
import { fail, stage } from "./build.ts";

/** All that either form consists of. install.sh moves the same. */
const PARTS = ["lib/redgreen", "bin/redgreen", "bin/redgreen.exe", "bin/redgreen.cmd"];

const root = resolve(
  Deno.env.get("INIT_CWD") ?? ".",
  Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno"),
);

// Built beside its place, so that a failed build leaves an earlier install as it was.
const staged = await Deno.mkdir(root, { recursive: true })
  .then(() => Deno.makeTempDir({ dir: root, prefix: ".redgreen-" }))
  .catch((error) =>
    fail(`Cannot install in ${root}: ${error.message}. Set DENO_INSTALL_ROOT to another folder.`)
  );
globalThis.addEventListener("unload", () => Deno.removeSync(staged, { recursive: true }));

const form = await stage(staged);
for (const part of PARTS) {
  await Deno.remove(join(root, part), { recursive: true }).catch(ifMissing);
  if (!await Deno.stat(join(staged, part)).catch(ifMissing)) continue;
  await Deno.mkdir(dirname(join(root, part)), { recursive: true });
  await Deno.rename(join(staged, part), join(root, part));
}

const bin = join(root, "bin");
console.log(`Installed redgreen (the ${form}) in ${bin}`);
if (!Deno.env.get("PATH")?.split(DELIMITER).includes(bin)) console.log(`Add ${bin} to your PATH.`);
