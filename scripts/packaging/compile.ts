// `deno task compile [TARGET]`: builds the standalone binary in dist/.
import { join } from "@std/path";
import { binaryName, compile, DIST, fail } from "./build.ts";

const [target = Deno.build.target] = Deno.args;
await Deno.mkdir(DIST, { recursive: true });
const output = join(DIST, binaryName(target));
const said = await compile(output, target);
if (said) fail(`${said}\nCannot compile redgreen. \`deno task install\` needs no compiler.`);
console.log(`Wrote ${output}`);
