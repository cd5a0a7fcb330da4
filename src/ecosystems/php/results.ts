// Reads one run of PHPUnit: its JUnit report, or where it was cut short, its TeamCity log.
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { inFolder, pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { abnormalEnd, notBegun } from "../../engine/ending.ts";
import { mentions } from "../../engine/junit/file_finder.ts";
import { outcomeOf } from "../../engine/junit/outcome.ts";
import { JunitStyles } from "../../engine/junit/style.ts";
import { MalformedXml, readCases, type XmlCase } from "../../engine/junit/xml.ts";
import { nearestProject } from "../../engine/manifests.ts";
import { originsAmong } from "../../engine/origins.ts";
import { type Job, pathsOf } from "../../engine/runner.ts";
import type { CaseResult, Position, Results } from "../../model/results.ts";
import type { Source } from "../../syntax/language.ts";
import { definitionsIn } from "../../syntax/sources.ts";
import { CONFIGS, kinds } from "./conventions.ts";
import { junitStyle } from "./junit_style.ts";

export const LOGS = { junit: "junit.xml", teamcity: "teamcity.txt" } as const;

const STYLES = new JunitStyles([junitStyle]);

type Reported = Pick<CaseResult, "name" | "status" | "failure" | "durationMs">;

export async function resultsOf(
  job: Job,
  file: string,
  source: Source | undefined,
  folder: string,
  exit: Exit,
): Promise<Results> {
  const read = async (name: string): Promise<string> =>
    await Deno.readTextFile(join(folder, name)).catch(ifMissing) ?? "";
  const [found, log] = [await casesIn(join(folder, LOGS.junit)), await read(LOGS.teamcity)];
  const said = `${exit.stdout}\n${exit.stderr}`;
  if (!found && log === "" && !exit.timedOut) {
    const { problems } = notBegun({ ...job, targets: [{ file }] }, exit, said);
    return {
      cases: [],
      problems: problems.map((each) => ({
        ...each,
        at: placesIn(job, said).find(({ file }) => kinds.isTestPath(file)),
      })),
    };
  }
  const origins = originsAmong(
    job,
    (await read("loaded.txt")).split("\n").filter(Boolean),
    await installedCopies(job),
  );
  const lines = new Map(definitionsIn(source).map(({ name, line }) => [name, line]));
  const reported = found?.map((each) => reportedOf(job, each, source?.text ?? "")) ??
    begunIn(log, said);
  const cases = reported.map((each): CaseResult => {
    const test = each.name.replace(/ with data set .*/s, "");
    return { ...each, ...origins, file, test, line: lines.get(test) };
  });
  const isStopped = cases.some(({ status }) => status !== "passed") && await stopsEarly(job);
  const version = /^PHPUnit (\S+)/m.exec(exit.stdout)?.[1];
  return {
    cases,
    problems: [],
    tools: version ? { phpunit: version } : undefined,
    ended: found && !isStopped ? undefined : abnormalEnd(exit),
  };
}

/** The report is written at the very end. */
async function casesIn(report: string): Promise<XmlCase[] | undefined> {
  try {
    return await readCases((await Deno.open(report)).readable);
  } catch (error) {
    return error instanceof MalformedXml ? undefined : ifMissing(error);
  }
}

function reportedOf(job: Job, found: XmlCase, testText: string): Reported {
  // A data provider that throws gives one case, which is named only by its suite.
  const suite = found.suites.at(-1)?.name ?? "";
  const whole = suite.includes("::") && /^(Error|Warning)$/.test(found.name)
    ? suite
    : `${found.classname}::${found.name}`;
  // PHPUnit 9 writes an error for a test that passed without an assertion.
  const notes = found.notes.filter(({ type }) => !/Risky|OutputError/.test(type));
  const outcome = outcomeOf([{ ...found, notes }], STYLES);
  const { failure } = outcome;
  const isAsked = kinds.isTestPath(placesIn(job, notes[0]?.text ?? "")[0]?.file ?? "") ||
    mentions(testText, failure?.missingName ?? "");
  // The code under test may miss a name too, and that is a bug like any other.
  if (failure && !isAsked && !failure.message.includes("vendor/composer/")) {
    delete failure.missingName;
  }
  return {
    name: whole.replace(/^[\w.\\]*[.\\]/, ""),
    durationMs: (found.seconds ?? 0) * 1000,
    ...outcome,
  };
}

/** The log does not tell a failure from an error, so the cases that did end are to run again. */
function begunIn(log: string, said: string): Reported[] {
  const events = [
    ...log.matchAll(
      /^##teamcity\[test(Started|Finished) name='((?:\|.|[^|'])*)'(?:.*?(\w+)::\w)?/gm,
    ),
  ];
  // PHP gives up on a class that does not fit what it extends, as a compiler would.
  const unfit =
    /Fatal error: +((?:Declaration of|.* abstract method|.* cannot (?:extend|override)).*)/.exec(
      said,
    )?.[1];
  return events.flatMap(([, kind, escaped = "", type], index): Reported[] => {
    const name = `${type}::${escaped.replace(/\|(.)/g, (_, mark) => mark === "n" ? "\n" : mark)}`;
    if (kind !== "Started") return [];
    if (index < events.length - 1) return [{ name, status: "listed" }];
    return [
      unfit
        ? { name, status: "failed", failure: { kind: "build", message: unfit } }
        : { name, status: "started" },
    ];
  });
}

/** The places in the project's own code that a text names, in its order. */
function placesIn({ workspace: { root } }: Job, text: string): Position[] {
  const place = new RegExp(
    `${RegExp.escape(root)}[^\\n:()]*?\\.php(?=(?::| on line |\\()(\\d+))`,
    "g",
  );
  return [...text.matchAll(place)].map(([path, line]) => ({
    file: pathWithin(root, path)!,
    line: Number(line),
  }))
    .filter(({ file }) => !/(^|\/)vendor\//.test(file));
}

/** No option turns `stopOnFailure` off, so what it leaves out has to run apart. */
async function stopsEarly({ head, project }: Job): Promise<boolean> {
  const config = CONFIGS.map((name) => inFolder(project, name)).find((path) => head.has(path));
  return /\bstopOn\w+\s*=\s*["']true/.test(config && await head.text(config) || "");
}

/** Composer can copy one of the repository's packages into another's `vendor`. */
async function installedCopies(
  { fix, head }: Job,
): Promise<(path: string, file: string) => boolean> {
  const places = new Map<string, string>();
  for (const file of pathsOf(fix)) {
    const folder = nearestProject(file, head, ["composer.json"]) ?? "";
    const { parse } = await import("jsonc-parser");
    const name = parse(await head.text(inFolder(folder, "composer.json")) ?? "")?.name;
    places.set(file, join("/vendor", String(name), file.slice(folder.length)));
  }
  return (path, file) => path.endsWith(places.get(file)!);
}
