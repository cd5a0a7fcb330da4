// `--test FILE[::SELECTOR]`, in the spelling of any runner.
import { resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { nearest } from "../base/nearest.ts";
import { pathWithin } from "../base/paths.ts";
import type { Repository } from "../git/repository.ts";
import type { Files } from "../git/tree.ts";
import type { Source, TestDefinition } from "../syntax/language.ts";
import { definitionsIn } from "../syntax/sources.ts";
import type { PlannedTests } from "./planned_tests.ts";

export interface Selector {
  file: string;
  /** Undefined for the whole file. */
  name?: string;
}

export function readSelectors(
  values: string[],
  repository: Repository,
  files: Files,
): Promise<Selector[]> {
  return Promise.all(values.map(async (value) => {
    // Vitest prints a test as `file > group > title`.
    const [, path = "", name] = /^(.*?)(?:(?:::| [›>] )(.*))?$/s.exec(value)!;
    const candidates = await repositoryPathsFor(path, repository);
    const file = candidates.find((candidate) => files.has(candidate));
    if (file !== undefined) return { file, name: name || undefined };
    const remedy = await remedyFor(path, candidates, files, repository);
    throw new RedgreenError(`Cannot find the file ${path} in the code under test. ${remedy}`);
  }));
}

/** A path may start at the current folder, at `--repo` or at the root, and lead through a link. */
async function repositoryPathsFor(path: string, { root, folder }: Repository): Promise<string[]> {
  const given = [Deno.cwd(), resolve(root, folder), root].map((start) => resolve(start, path));
  const real = await Promise.all(given.map((each) => Deno.realPath(each).catch(() => each)));
  return [...given, ...real].flatMap((each) => pathWithin(root, each) ?? []);
}

async function remedyFor(
  path: string,
  candidates: string[],
  files: Files,
  { root }: Repository,
): Promise<string> {
  for (const candidate of candidates) {
    const found = await Deno.stat(resolve(root, candidate)).catch(() => undefined);
    if (found?.isDirectory) return "It is a folder: give --test once for each file.";
    if (found) return "It is git-ignored, or not in the commit or index that is being judged.";
  }
  const [suggestion] = await nearest(path, files.paths, 1);
  return suggestion ? `For --test, did you mean ${suggestion}?` : "Check --test.";
}

/** How the report joins the parts of a name. */
const PARTS = /::| › /;

/** Runners join the parts of a name with `::`, `.`, `#`, `>` or a space. */
export function flatten(name: string): string {
  return ` ${name.replace(/::| [›>] |[.#]/g, " ")} `;
}

/** Whether a selector is a name, its last parts, or a group that holds it. */
export function selects(selector: string, name: string): boolean {
  const [wanted, flat] = [flatten(selector), flatten(name)];
  const parts = name.split(PARTS);
  const stretches = parts.flatMap((_, start) =>
    parts.slice(start).map((_, length) => flatten(parts.slice(start, start + length + 1).join(" ")))
  );
  // Go writes a space in a subtest's name as an underscore.
  return flat === wanted || stretches.includes(wanted) ||
    `${name}/`.startsWith(`${selector.replaceAll(" ", "_")}/`);
}

/** Whether a selector starts with a test's name, and goes on to a row or a subtest. */
function leadsInto(selector: string, { name }: TestDefinition): boolean {
  return [...selector.matchAll(/::|[[/ ]/g)]
    .some(({ index }) =>
      flatten(name).endsWith(flatten(selector.slice(0, index))) &&
      selects(selector.slice(0, index), name)
    );
}

/** As given, then without the file's own module path: `tests.test_a.TestA`, `crate::sum::tests`. */
function spellingsOf(selector: string, file: string): string[] {
  const [, first = "", rest = ""] = /^(\w+)(?:::|\.)(.+)$/s.exec(selector) ?? [];
  const modules = ["crate", ...file.replaceAll("-", "_").split(/[/.]/)];
  return rest && modules.includes(first) ? [selector, ...spellingsOf(rest, file)] : [selector];
}

/** The tests that a selector names as a whole. The strictest reading that finds any wins. */
function namedBy(selector: string, definitions: TestDefinition[]): TestDefinition[] {
  const readings = [
    (name: string) => name === selector,
    (name: string) => flatten(name) === flatten(selector),
    (name: string) => selects(selector, name),
  ];
  return readings.map((fits) => definitions.filter(({ name }) => fits(name)))
    .find((found) => found.length > 0) ?? [];
}

export async function planSelected(
  planned: PlannedTests,
  { file, name }: Selector,
  source: Source | undefined,
): Promise<void> {
  const reason = { role: "selected", why: "named by --test" } as const;
  const definitions = definitionsIn(source);
  if (name === undefined) return planned.addFile(file, source, reason);
  if (definitions.length === 0) return planned.addFile(file, source, { ...reason, only: [name] });
  const add = (found: TestDefinition[], only?: string[]): boolean => {
    for (const definition of found) planned.add(file, source, { definition, ...reason, only });
    return found.length > 0;
  };
  const spellings = spellingsOf(name, file);
  if (spellings.some((each) => add(namedBy(each, definitions)))) return;
  // What is left can only name a case, and only a run shows whether there is one.
  const inner = spellings.find((each) => definitions.some((test) => leadsInto(each, test))) ??
    spellings.at(-1)!;
  const makers = definitions.filter((test) =>
    leadsInto(inner, test) || test.pattern !== undefined || test.generates
  );
  if (!add(makers, [inner])) {
    throw await noSuchTest(
      file,
      name,
      definitions.map(({ name }) => name),
    );
  }
}

export async function noSuchTest(file: string, name: string, known: string[]): Promise<Error> {
  // Measured against whole names, any short one would be nearer than the long one that was meant.
  const pieces = known.flatMap((whole) =>
    [whole, ...whole.split(PARTS).flatMap((part) => [part, part.slice(0, name.length)])]
      .map((piece) => ({ piece, whole }))
  );
  const byPiece = Map.groupBy(pieces, ({ piece }) => piece);
  const ranked = (await nearest(name, [...byPiece.keys()], Infinity))
    .flatMap((piece) => byPiece.get(piece)!.map(({ whole }) => `"${whole}"`));
  const suggestions = [...new Set(ranked)].slice(0, 3).join(", ");
  const remedy = suggestions ? `The nearest names are ${suggestions}.` : "It has no tests.";
  return new RedgreenError(`Cannot find a test named "${name}" in ${file}. ${remedy}`);
}
