// Turns what our driver wrote down in the JVM into the cases of the files under judgement.
import type { CaseResult, Failure, Status } from "../../../model/results.ts";
import { type ClassFile, simpleParameters } from "./class_file.ts";
import { handleOf } from "./selection.ts";
import { nestingOf, type TestClasses } from "./test_classes.ts";

interface Started {
  event: "started";
  id: string;
  type: string;
  method: string;
  parameters?: string;
  row: string;
  /** What the framework shows for the row. */
  label?: string;
}

interface Finished extends Partial<Failure> {
  event: "finished";
  id: string;
  status: Status;
  marks?: number[];
}

type Event =
  & { ms: number }
  & (
    | Started
    | Finished
    | { event: "broke"; message: string }
    | { event: "ended"; java: string; marks?: number[] }
  );

export interface Heard {
  cases: CaseResult[];
  /** The version of Java. Undefined if the driver did not get to its end. */
  java?: string;
  /** A failure that is no one test's. */
  breakage?: string;
  /** By mark, the cases that left it. One that was left between cases goes to a neighbour. */
  reachers: Map<number, CaseResult[]>;
}

export function readEvents(text: string, files: string[], classes: TestClasses): Heard {
  const fileOf = new Map(files.flatMap((file) => classes.from(file).map((type) => [type, file])));
  const heard: Heard = { cases: [], reachers: new Map() };
  const running = new Map<string, { cases: CaseResult[]; ms: number }>();
  const marked: [number, CaseResult[]][] = [];
  // The last line is empty, or was cut short.
  for (const event of text.split("\n").slice(0, -1).map((line): Event => JSON.parse(line))) {
    if (event.event === "started") {
      const cases = casesOf(event, fileOf, classes);
      running.set(event.id, { cases, ms: event.ms });
      heard.cases.push(...cases);
    } else if (event.event === "finished") {
      const { cases = [], ms = event.ms } = running.get(event.id) ?? {};
      const { status, kind, message = "" } = event;
      for (const result of cases) {
        const failure = kind && { kind, message: inOneLine(message) };
        Object.assign(result, { status, failure, durationMs: event.ms - ms });
      }
      for (const mark of event.marks ?? []) marked.push([mark, cases]);
    } else if (event.event === "ended") {
      heard.java = event.java;
      for (const mark of event.marks ?? []) marked.push([mark, []]);
    } else heard.breakage ??= event.message;
  }
  for (const [mark, found] of Map.groupBy(marked, ([mark]) => mark)) {
    const isKnown = found.every(([, cases]) => cases.length > 0);
    heard.reachers.set(mark, isKnown ? found.flatMap(([, cases]) => cases) : heard.cases);
  }
  return { ...heard, cases: inOrderOfRows(heard.cases) };
}

/** A test that one class has from another counts for the files of both. */
function casesOf(
  { id, type: className, method, parameters, row, label }: Started,
  fileOf: Map<ClassFile, string>,
  classes: TestClasses,
): CaseResult[] {
  const type = classes.named(className);
  const declaring = classes.declaring(type, method);
  const namesakes = declaring?.methods.filter((each) => each.name === method && !each.isStatic);
  const signature = simpleParameters(parameters ?? "");
  const code = namesakes?.find((each) => each.parameters === signature) ?? namesakes?.[0];
  const own = namesakes && namesakes.length > 1 && signature ? `${method}(${signature})` : method;

  const caseIn = (owner: ClassFile | undefined, suffix = ""): CaseResult[] => {
    const file = owner && fileOf.get(owner);
    if (!file) return [];
    const test = [...nestingOf(owner.name), own].join("::");
    return [{
      file,
      test,
      name: test + row + suffix,
      line: owner === declaring ? code?.line : undefined,
      status: "started",
      key: row ? label?.replace(new RegExp(`\\b${/(\d+)\]$/.exec(row)?.[1]}\\b`), "") : undefined,
      handle: handleOf(className, declaring && method, id),
    }];
  };
  const inherited = declaring === type
    ? []
    : caseIn(declaring, ` [${nestingOf(className).join("::")}]`);
  return [...caseIn(type), ...inherited];
}

/** Rows can start in any order. Those that show the same label cannot be known by it. */
function inOrderOfRows(cases: CaseResult[]): CaseResult[] {
  const numberOf = ({ name, test }: CaseResult): number =>
    Number(/^\[(\d+)\]$/.exec(name.slice(test.length))?.[1] ?? 0);
  return [...Map.groupBy(cases, ({ file, test }) => `${file}\0${test}`).values()].flatMap(
    (rows) => {
      const isAmbiguous = new Set(rows.map(({ key }) => key)).size < rows.length;
      if (isAmbiguous) { for (const row of rows) row.key = crypto.randomUUID(); }
      return rows.toSorted((a, b) => numberOf(a) - numberOf(b));
    },
  );
}

/** AssertJ and Hamcrest spread what they expected over several lines. */
function inOneLine(message: string): string {
  return message.trim().replace(/\s*\n\s*/g, " ");
}
