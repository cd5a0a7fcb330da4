// Turns what the XML reports into the cases of the files under judgement.
import { folderOf } from "../../base/paths.ts";
import { ancestorsOf } from "../../ecosystems/go/selection.ts";
import type { Files } from "../../git/tree.ts";
import type { CaseResult, Problem, Results } from "../../model/results.ts";
import {
  baseNameOf,
  classesOf,
  couldBeFrom,
  type Homes,
  mentions,
  type Reported,
} from "./homes.ts";
import { outcomeOf } from "./outcome.ts";
import type { Naming, TestFile } from "./test_file.ts";
import type { XmlSuite } from "./xml.ts";

/** A reported case in its file. */
interface Placed extends Naming {
  file: TestFile;
  found: Reported;
  /** Only its title ties it to the file. */
  guessed?: boolean;
  /** A case in another suite has as good a claim to its test. */
  contested?: boolean;
}

export async function casesOf(
  reported: Reported[],
  targets: TestFile[],
  homes: Homes,
  files: Files,
): Promise<Results> {
  const placed: Placed[] = [];
  const problems: Problem[] = [];
  const byPath = new Map(targets.map((target) => [target.path, target]));
  for (const found of reported) {
    const home = homes.of(found);
    const file = byPath.get(home ?? "");
    if (file && isFailureToLoad(found)) {
      problems.push({ message: loadErrorOf(found), blocks: [file.path] });
    } else if (home === undefined) {
      placed.push(...await byTitle(found, targets, files));
    } else {
      const own = file && (file.named(found) ?? file.fitting(found));
      const naming = file && (own ?? file.unparsed(found));
      if (naming) placed.push({ ...naming, file, found });
      if (!own || own.definitions[0]!.generates) {
        placed.push(...inherited(found, home, await files.text(home) ?? "", targets));
      }
    }
  }
  const sizes = Map.groupBy(reported, suiteOf);
  const cases = [...Map.groupBy(placed, ({ file }) => file).values()]
    .flatMap((inFile) => resultsOf(withoutStrangers(inFile, sizes)));
  return { cases, problems };
}

/** pytest, jest-junit and vitest report a file that they cannot load as a failed case. */
function isFailureToLoad({ name, classname, notes }: Reported): boolean {
  return notes.some(({ tag, message }) =>
    message === "collection failure" ||
    `${classname}${name}`.includes("Test suite failed to run") ||
    (tag === "failure" && name === classname && /^\S+\.[cm]?[jt]sx?$/.test(name))
  );
}

function loadErrorOf(found: Reported): string {
  const raised = found.notes[0]!.text.match(/(?<=^E +)\S.*/gm)?.at(-1);
  return raised ?? outcomeOf([found]).failure?.message ?? "it cannot be loaded";
}

async function byTitle(found: Reported, targets: TestFile[], files: Files): Promise<Placed[]> {
  const possible: TestFile[] = [];
  for (const file of targets) if (await couldBeFrom(found, file.path, files)) possible.push(file);
  const ways = [
    (file: TestFile) => file.named(found),
    (file: TestFile) => file.fitting(found),
    (file: TestFile) => !file.definitions && file.mentionsTest(found) && file.unparsed(found),
  ];
  return ways.map((way) =>
    possible.flatMap((file): Placed[] => {
      const naming = way(file);
      return naming ? [{ ...naming, file, found, guessed: file.hasTitles }] : [];
    })
  ).find((placed) => placed.length > 0) ?? [];
}

/** A test in a base class is reported under each class that extends it. */
function inherited(found: Reported, home: string, text: string, targets: TestFile[]): Placed[] {
  const method = /^\w+/.exec(found.name)?.[0];
  if (!method || !home.endsWith(".java") || mentions(text, method)) return [];
  return targets.filter(({ path }) => path !== home && mentions(text, baseNameOf(path)))
    .flatMap((file) => {
      const naming = file.named(found, [baseNameOf(file.path)]);
      const heir = classesOf(found, home).join("::");
      return naming ? { ...naming, name: `${naming.name} [${heir}]`, file, found } : [];
    });
}

function suiteOf({ suites }: Reported): XmlSuite | undefined {
  return suites.at(-1);
}

/** Another file can have the same title. A file's own suite is the one that is most like it. */
function withoutStrangers(
  placed: Placed[],
  suites: Map<XmlSuite | undefined, Reported[]>,
): Placed[] {
  const claims = Map.groupBy(placed, ({ found }) => suiteOf(found));
  const likeness = new Map([...claims].map(([suite, claimed]) => {
    const isMostlyOthers = suite && 2 * claimed.length <= suites.get(suite)!.length;
    return [suite, isMostlyOthers ? 0 : new Set(claimed.map(({ test }) => test)).size];
  }));
  const byTest = Map.groupBy(placed, ({ test }) => test);
  return placed.flatMap((each) => {
    if (!each.guessed) return each;
    const own = likeness.get(suiteOf(each.found))!;
    const rivals = byTest.get(each.test)!.map(({ found }) => suiteOf(found))
      .filter((suite) => suite !== suiteOf(each.found)).map((suite) => likeness.get(suite)!);
    if (rivals.some((rival) => rival > own)) return [];
    return { ...each, contested: own === 0 || rivals.includes(own) };
  });
}

const AMBIGUOUS = "its title may be another file's: make the XML name each test's file";

function resultsOf(placed: Placed[]): CaseResult[] {
  const seen = new Map<string, number>();
  const cases = [...Map.groupBy(placed, identityOf).values()].map((tries): CaseResult => {
    const { name, test, definitions, file, found, contested } = tries[0]!;
    const turn = seen.get(name) ?? 0;
    seen.set(name, turn + 1);
    const definition = definitions[turn] ?? definitions.at(-1);
    const outcome = contested
      ? { status: "skipped", failure: { kind: "exception", message: AMBIGUOUS } } as const
      : outcomeOf(tries.map(({ found }) => found));
    const { failure } = outcome;
    // The code under test may miss a name too, and that is a bug like any other.
    if (failure && "missingName" in failure && !mentions(file.text, failure.missingName ?? "")) {
      delete failure.missingName;
    }
    const line = file.definitions ? definition?.line : found.line;
    return {
      file: file.path,
      name,
      test,
      line,
      durationMs: (found.seconds ?? 0) * 1000,
      ...outcome,
    };
  });
  return placed[0]?.file.path.endsWith(".go") ? withParents(cases) : byRowNumber(cases);
}

/** Equal for the tries of one case. A title in prose may instead have namesakes. */
function identityOf(placed: Placed): unknown {
  const { file, found: { report, classname, name, file: path } } = placed;
  if (file.hasTitles || (!file.definitions && path)) return placed;
  // Surefire can put a retry in the report of another class.
  return [file.definitions ? folderOf(report) : report, classname, name].join("\0");
}

/** gotestsum lists the failures first, and fails a test whose subtest failed. */
function withParents(cases: CaseResult[]): CaseResult[] {
  const above = (some: CaseResult[]): Set<string> =>
    new Set(some.flatMap(({ name }) => ancestorsOf(name)));
  const parents = above(cases);
  const excused = above(cases.filter(({ status }) => status === "failed" || status === "flaky"));
  return cases.map((result) => ({
    ...result,
    unordered: true,
    parent: parents.has(result.name) || undefined,
    ...excused.has(result.name) ? { status: "passed", failure: undefined } : {},
  }));
}

/** Java's rows are numbered, and are listed as they finish. */
function byRowNumber(cases: CaseResult[]): CaseResult[] {
  const numberOf = ({ file, name }: CaseResult): number =>
    file.endsWith(".java") ? Number(/\[(\d+)\]/.exec(name)?.[1] ?? 0) : 0;
  return [...Map.groupBy(cases, ({ test }) => test).values()]
    .flatMap((rows) => rows.toSorted((a, b) => numberOf(a) - numberOf(b)));
}
