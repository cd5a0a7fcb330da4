// Turns what the XML reports into the cases of the files under judgement.
import { folderOf } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";
import type { CaseResult, Problem, Results } from "../../model/results.ts";
import { baseNameOf, type FileFinder, mentions, type Reported } from "./file_finder.ts";
import type { JunitStyles } from "./style.ts";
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
  finder: FileFinder,
  files: Files,
): Promise<Results> {
  const { styles } = finder;
  const placed: Placed[] = [];
  const problems: Problem[] = [];
  const byPath = new Map(targets.map((target) => [target.path, target]));
  for (const found of reported) {
    const path = finder.of(found);
    const file = byPath.get(path ?? "");
    const loadError = file && loadErrorOf(found, styles);
    if (file && loadError !== undefined) {
      problems.push({ message: loadError, blocks: [file.path] });
    } else if (path === undefined) {
      placed.push(...await byTitle(found, targets, files));
    } else {
      const own = file && (file.named(found) ?? file.fitting(found));
      const naming = file && (own ?? file.unparsed(found));
      if (naming) placed.push({ ...naming, file, found });
      if (styles.of(path).inheritsTests && (!own || own.definitions[0]!.generates)) {
        placed.push(...inherited(found, path, await files.text(path) ?? "", targets, styles));
      }
    }
  }
  const sizes = Map.groupBy(reported, suiteOf);
  const cases = [...Map.groupBy(placed, ({ file }) => file).values()]
    .flatMap((inFile) => resultsOf(withoutStrangers(inFile, sizes), styles));
  return { cases, problems };
}

/** Some tools report a file that they cannot load as a failed case. */
function loadErrorOf(found: Reported, styles: JunitStyles): string | undefined {
  if (found.notes.length === 0) return undefined;
  const message = outcomeOf([found], styles).failure?.message ?? "it cannot be loaded";
  return styles.wordings.map((wording) => wording.loadError?.(found, message))
    .find((error) => error !== undefined);
}

async function byTitle(found: Reported, targets: TestFile[], files: Files): Promise<Placed[]> {
  const possible: TestFile[] = [];
  for (const file of targets) if (await file.couldHold(found, files)) possible.push(file);
  const ways = [
    (file: TestFile) => file.named(found),
    (file: TestFile) => file.fitting(found),
    (file: TestFile) => !file.definitions && file.mentionsTest(found) && file.unparsed(found),
  ];
  return ways.map((way) =>
    possible.flatMap((file): Placed[] => {
      const naming = way(file);
      return naming ? [{ ...naming, file, found, guessed: file.style.hasTitles }] : [];
    })
  ).find((placed) => placed.length > 0) ?? [];
}

/** Places a case that the class in `heirPath` has from a base class. */
function inherited(
  found: Reported,
  heirPath: string,
  text: string,
  targets: TestFile[],
  styles: JunitStyles,
): Placed[] {
  const method = /^\w+/.exec(found.name)?.[0];
  if (!method || mentions(text, method)) return [];
  const heir = styles.of(heirPath).classesOf?.(found.classname, baseNameOf(heirPath)).join("::");
  return targets.filter(({ path }) => path !== heirPath && mentions(text, baseNameOf(path)))
    .flatMap((file) => {
      const naming = file.named(found, [baseNameOf(file.path)]);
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

function resultsOf(placed: Placed[], styles: JunitStyles): CaseResult[] {
  const seen = new Map<string, number>();
  const cases = [...Map.groupBy(placed, identityOf).values()].map((tries): CaseResult => {
    const { name, test, definitions, file, found, contested } = tries[0]!;
    const turn = seen.get(name) ?? 0;
    seen.set(name, turn + 1);
    const definition = definitions[turn] ?? definitions.at(-1);
    const outcome = contested
      ? { status: "skipped", failure: { kind: "exception", message: AMBIGUOUS } } as const
      : outcomeOf(tries.map(({ found }) => found), styles);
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
  return placed[0]?.file.style.corrected?.(cases) ??
    [...Map.groupBy(cases, ({ test }) => test).values()].flat();
}

/** Equal for the tries of one case. A title in prose may instead have namesakes. */
function identityOf(placed: Placed): unknown {
  const { file, found: { report, classname, name, file: path } } = placed;
  if (file.style.hasTitles || (!file.definitions && path)) return placed;
  // A retry can stand in the report of another class.
  return [file.definitions ? folderOf(report) : report, classname, name].join("\0");
}
