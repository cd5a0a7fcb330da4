// `deno task package [--release URL TARGET...]`: builds archives in dist/, with their checksums.
// A release has a compiled binary for each target, and an install.sh that downloads from URL.
import { createHash } from "node:crypto";
import { parseArgs } from "@std/cli/parse-args";
import { join } from "@std/path";
import { ifMissing } from "../../src/base/errors.ts";
import { commandLine } from "../../src/base/shell.ts";
import { ROOT, run } from "../tools.ts";
import { binaryName, compile, DIST, fail, refuseStandIns, stage } from "./build.ts";

const { release, _: targets } = parseArgs(Deno.args, { string: ["release", "_"] });
const url = String(release ?? "");
if (Boolean(url) !== targets.length > 0) {
  fail("Cannot package: give no arguments, or --release URL and one or more of Deno's targets.");
}
if (url) await refuseStandIns();

/** Returns its line of SHA256SUMS. */
async function archive(target: string): Promise<string> {
  const name = `redgreen-${target}`;
  const folder = join(DIST, name);
  await Deno.remove(folder, { recursive: true }).catch(ifMissing);
  await Deno.mkdir(join(folder, "bin"), { recursive: true });
  if (!url) await stage(folder);
  else {
    const said = await compile(join(folder, "bin", binaryName(target)), target);
    if (said) fail(`Cannot compile redgreen for ${target}:\n${said}`);
  }
  for (const file of ["LICENSE", "install.sh"]) {
    await Deno.copyFile(join(ROOT, file), join(folder, file));
  }
  await run(["tar", "-czf", `${name}.tar.gz`, name], DIST);
  await Deno.remove(folder, { recursive: true });
  console.log(`Wrote ${folder}.tar.gz`);
  const hash = createHash("sha256").update(await Deno.readFile(`${folder}.tar.gz`));
  return `${hash.digest("hex")}  ${name}.tar.gz\n`;
}

let sums = "";
for (const target of url ? targets : [Deno.build.target]) sums += await archive(String(target));
await Deno.writeTextFile(join(DIST, "SHA256SUMS"), sums);

const script = await Deno.readTextFile(join(ROOT, "install.sh"));
await Deno.writeTextFile(
  join(DIST, "install.sh"),
  url ? script.replace(/^release=.*/m, () => `release=${commandLine([url])}`) : script,
);
