// Turns targets into a `-run` pattern, and names back into the tests that they belong to.
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import type { Job, Target } from "../../engine/runner.ts";
import type { CaseResult } from "../../model/results.ts";
import { parseDefinitions } from "../../syntax/sources.ts";
import { go } from "./syntax/go.ts";

/** A test in the source: `TestA`, or `TestSuite/TestMethod`. */
export interface Owner {
  file: string;
  test: string;
}

/** What to run of one package. */
export interface Selection {
  owners: Map<string, Owner>;
  /** The tests and subtests to run. */
  names: string[];
}

export async function select(job: Job, targets: Target[]): Promise<Selection> {
  const selections: Selection[] = [];
  for (const { file, tests, cases } of targets) {
    if (cases) {
      selections.push(selectCases(cases));
      continue;
    }
    const names = tests?.map(({ name }) => name) ?? await testsOnDisk(job, file);
    selections.push({ owners: new Map(names.map((test) => [test, { file, test }])), names });
  }
  return {
    owners: new Map(selections.flatMap(({ owners }) => [...owners])),
    names: selections.flatMap(({ names }) => names),
  };
}

function selectCases(cases: CaseResult[]): Selection {
  const holders = new Set(cases.flatMap(({ name }) => ancestorsOf(name)));
  return {
    owners: new Map(cases.map(({ file, test }) => [test, { file, test }])),
    names: cases.map(({ name }) => name).filter((name) => !holders.has(name)),
  };
}

/** The workspace may hold the base's version of the file, or a pruned one. */
async function testsOnDisk({ head, workspace: { root } }: Job, path: string): Promise<string[]> {
  const text = await Deno.readTextFile(join(root, path)).catch(ifMissing) ?? "";
  const definitions = await parseDefinitions(go, text, path, head);
  // A file too large to parse can still be searched for the names of its functions.
  return definitions?.map(({ name }) => name) ??
    text.match(/(?<=^func )(Test|Example|Fuzz)\w*/gm) ?? [];
}

/** `a/b/c` gives `a` and `a/b`. */
export function ancestorsOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

export function ownerOf(name: string, { owners }: Selection): Owner | undefined {
  return owners.get([name, ...ancestorsOf(name)].find((each) => owners.has(each)) ?? "");
}

/** Windows allows a command line 32,767 characters. */
const LONGEST_PATTERN = 30_000;

/** Where the names are too many, it selects their top-level tests, or else all. */
export function runPattern(names: string[]): string {
  const exactly = (part: string): string => `^${part.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")}$`;
  const patternOf = (depth: number): string =>
    [...new Set(names.map((name) => name.split("/", depth).map(exactly).join("/")))].join("|");
  return [patternOf(-1), patternOf(1)].find(({ length }) => length < LONGEST_PATTERN) ?? ".";
}
