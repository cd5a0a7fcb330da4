// Measures redgreen on projects that it generates. Arguments name the parts to run; by default, all.
import type { Figure, Part } from "./bench/part.ts";
import { rowOf, TABLE_HEAD } from "./bench/table.ts";
import { putDenoOnPath, works } from "./tools.ts";

/** Every file in bench/ that exports a `part`, by the file's name. */
async function findParts(): Promise<Map<string, Part>> {
  const folder = new URL("bench/", import.meta.url);
  const parts = new Map<string, Part>();
  for (const name of [...Deno.readDirSync(folder)].map(({ name }) => name).sort()) {
    const { part } = name.endsWith(".ts") ? await import(new URL(name, folder).href) : {};
    if (part) parts.set(name.replace(/\.ts$/, ""), part);
  }
  return parts;
}

async function machine(): Promise<string> {
  const [cpu] = (await import("node:os")).cpus();
  const git = new Deno.Command("git", { args: ["--version"] }).outputSync().stdout;
  return `${navigator.hardwareConcurrency} cores (${cpu?.model.trim()}), ${Deno.build.target}, ` +
    `Deno ${Deno.version.deno}, ${new TextDecoder().decode(git).trim()}`;
}

/** Says whether the part ran to its end. */
async function run(name: string, part: Part, show: (figure: Figure) => void): Promise<boolean> {
  const missing = part.needs.find((probe) => !works(probe));
  if (missing) {
    console.error(`Skipped ${name}: \`${missing.join(" ")}\` does not work here.`);
    return true;
  }
  try {
    for await (const figure of part.measure()) show(figure);
    return true;
  } catch (error) {
    console.error(`Cannot measure ${name}: ${(error as Error).message}`);
    return false;
  }
}

const parts = await findParts();
const unknown = Deno.args.find((name) => !parts.has(name));
if (unknown !== undefined) {
  console.error(`Cannot find the part "${unknown}". Choose from: ${[...parts.keys()].join(", ")}.`);
  Deno.exit(2);
}
putDenoOnPath();
// A backtrace for each red test would count as our time, as the bare runs are green.
Deno.env.delete("RUST_BACKTRACE");
console.log(`${await machine()}\n\n${TABLE_HEAD}`);
for (const name of Deno.args.length > 0 ? Deno.args : parts.keys()) {
  if (!await run(name, parts.get(name)!, (figure) => console.log(rowOf(figure)))) Deno.exitCode = 1;
}
console.log(`\nThat took ${Math.round(performance.now() / 1000)} s.`);
