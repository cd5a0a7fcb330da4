// Recognises the commands by which one script starts others.
import { join } from "@std/path/posix";
import type { Files } from "../../../git/tree.ts";
import { argumentsIn } from "./arguments.ts";
import { type Package, packageAt, packagesIn } from "./packages.ts";

export interface Call {
  owner: Package;
  script: string;
  args: string[];
}

const MANAGERS = /^(npm|pnpm|yarn|bun|deno|node|lerna|turbo)$/;
const PLACE = /^(-C|--(prefix|cwd|dir))$/;
const MEMBER = /^(-F|--(workspace|filter|scope))$/;
const ALL = /^(-r|-ws|--(recursive|workspaces))$/;

/** Empty for a command that starts no script of the repository's. */
export async function callsIn(words: string[], folder: string, files: Files): Promise<Call[]> {
  const [program = "", ...rest] = words;
  if (/^(run-[sp]|npm-run-all2?)$/.test(program)) return matching(rest, folder, files);
  if (!MANAGERS.test(program)) return [];
  const isValued = (name: string): boolean =>
    PLACE.test(name) || MEMBER.test(name) || (program === "npm" && name === "-w");
  const passed = rest.includes("--") ? rest.indexOf("--") : rest.length;
  const { options, operands } = argumentsIn(rest.slice(0, passed), { test: isValued });
  const members = options.filter(({ name }) => isValued(name) && !PLACE.test(name))
    .flatMap(({ values }) => values);
  if (program === "yarn" && operands[0] === "workspace") members.push(operands.splice(0, 2)[1]!);
  const script = scriptAmong(program, operands, rest);
  if (script === undefined) return [];
  const place = options.find(({ name }) => PLACE.test(name))?.values[0] ?? ".";
  const isAll = /^(lerna|turbo)$/.test(program) || options.some(({ name }) => ALL.test(name));
  const owners = members.length > 0 || isAll
    ? (await packagesIn(files)).filter((each) =>
      each.folder !== folder &&
      (members.length === 0 ||
        members.some((name) => name === each.name || pathFrom(folder, name) === each.folder))
    )
    : [await packageAt(files, pathFrom(folder, place))];
  // npm keeps the options before `--` for itself.
  const args = program === "npm"
    ? rest.slice(passed + 1)
    : rest.slice(rest.indexOf(script) + 1).filter((word) => word !== "--");
  return owners.filter(({ scripts }) => scripts.has(script))
    .map((owner) => ({ owner, script, args }));
}

function scriptAmong(program: string, [verb, next]: string[], words: string[]): string | undefined {
  if (program === "node") return words.includes("--run") ? verb : undefined;
  if (program === "deno") return verb === "task" ? next : undefined;
  if (verb === "run" || verb === "run-script") return next;
  if (program === "npm") return verb === "t" || verb === "test" ? "test" : undefined;
  return program === "bun" && (verb === "test" || verb === "build") ? undefined : verb;
}

/** npm-run-all's patterns, in which `:` parts names as `/` does paths. */
async function matching(words: string[], folder: string, files: Files): Promise<Call[]> {
  const owner = await packageAt(files, folder);
  return words.filter((word) => !word.startsWith("-")).flatMap((word) => {
    const [pattern = "", ...args] = word.split(" ").filter((part) => part !== "--");
    const source = pattern.split("**")
      .map((part) => part.split("*").map(RegExp.escape).join("[^:]*")).join(".*");
    return [...owner.scripts.keys()].filter((script) => new RegExp(`^${source}$`).test(script))
      .map((script) => ({ owner, script, args }));
  });
}

/** A path that a script gives in `folder`, as a repository path. */
export function pathFrom(folder: string, path: string): string {
  return join(folder || ".", path).replace(/\/$/, "").replace(/^\.$/, "");
}
