// What a project's manifests say about its tests.
import { inFolder } from "../../base/paths.ts";
import { splitWords } from "../../base/shell.ts";
import type { Files } from "../../git/tree.ts";

export type Json = Record<string, unknown>;

/** Empty for a file that is missing or broken: the runner will have more to say about that. */
export async function readJson(files: Files, path: string): Promise<Json> {
  const text = (await files.text(path) ?? "{}").replace(/^\uFEFF/, "");
  try {
    return objectIn(JSON.parse(text));
  } catch {
    return objectIn((await import("jsonc-parser")).parse(text));
  }
}

export function objectIn(value: unknown): Json {
  return typeof value === "object" && value !== null ? value as Json : {};
}

export function dependsOn(manifest: Json, name: string): boolean {
  return ["devDependencies", "dependencies"].some((kind) => name in objectIn(manifest[kind]));
}

/** How a project's own script starts its runner. */
export interface Script {
  env: Record<string, string>;
  /** The options that it gives to Node itself. */
  nodeOptions: string[];
  /** What follows the runner's name. */
  args: string[];
}

export async function packageScript(
  files: Files,
  project: string,
  runner: RegExp,
): Promise<Script | undefined> {
  return scriptAmong((await readJson(files, inFolder(project, "package.json"))).scripts, runner);
}

/** Of the test scripts, the most general that has a word which `runner` matches. */
export async function scriptAmong(scripts: unknown, runner: RegExp): Promise<Script | undefined> {
  const rank = (name: string): number => name === "test" ? 0 : /unit/.test(name) ? 1 : name.length;
  const candidates = Object.entries(objectIn(scripts))
    .filter(([name]) =>
      /^(test|unit|jest|vitest|mocha)/.test(name) && !/e2e|integ|brows/.test(name)
    )
    .toSorted(([a], [b]) => rank(a) - rank(b))
    .flatMap(([, script]) => String(objectIn(script).command ?? script).split(/&&|\|\||;/));
  for (const line of candidates) {
    if (!line.split(/\s+/).some((word) => runner.test(word))) continue;
    const words = await splitWords(line).catch((): string[] => []);
    const start = words.findIndex((word) => runner.test(word));
    if (start === -1) continue;
    const before = words.slice(0, start);
    // What only a shell could fill in is left out.
    const env = before.map((word) => /^([A-Za-z_]\w*)=([^$`]*)$/.exec(word)?.slice(1));
    const forNode = before.includes("node") ? before.slice(before.indexOf("node") + 1) : [];
    return {
      env: Object.fromEntries(env.filter((pair) => pair !== undefined)),
      nodeOptions: forNode.filter((word) => !/^--(inspect|watch)/.test(word)),
      args: words.slice(start + 1),
    };
  }
}

/** The options among `args` that match, with their values. `valued` ones may take the next word. */
export function optionsAmong(args: string[], valued: RegExp, switches = /^$/): string[] {
  return args.flatMap((word, index) => {
    const [name = ""] = word.split("=");
    if (!valued.test(name)) return switches.test(name) ? [word] : [];
    return word.includes("=") ? [word] : args.slice(index, index + 2);
  });
}
