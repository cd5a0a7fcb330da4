// Reads the log of events that the plug-ins write, one line of JSON each.
import { ifMissing } from "../../base/errors.ts";
import { pathWithin } from "../../base/paths.ts";
import type { JobWorkspace } from "../../engine/runner.ts";
import { namesRefusedIn } from "../../model/refusals.ts";
import type { CaseResult, Failure, Position, Problem, Status } from "../../model/results.ts";

type Event =
  | { event: "begin"; tools: Record<string, string> }
  | { event: "collected" }
  | { event: "problem"; message: string; blocks: string[]; places?: Position[]; thrown?: Described }
  | ({ event: "case"; id: number; source?: string } & Omit<CaseResult, "status" | "parent">)
  | { event: "subtest"; id: number; of: number; label: string }
  | { event: "start"; id: number }
  | { event: "reach"; cases: (number[] | null)[]; starters: (number | null)[] }
  | { event: "skippedFiles"; message: string; files: string[] }
  | Result;

interface Result extends Pick<CaseResult, "status" | "durationMs" | "loadsFix" | "foreignCode"> {
  event: "result";
  id: number;
  failure?: Described;
}

/** What redgreen_failures.py says of an exception. */
interface Described extends Pick<Failure, "kind" | "message"> {
  missingName?: string | null;
  missingParameter?: boolean;
  /** All that was said of the test's input, also where the exception does not hold it. */
  said?: string;
  /** The words in that which the project's code on the stack has itself. */
  wordsOfCode?: string[];
}

/** Of two results for one case, such as its call's and its teardown's, the later here counts. */
const WEIGHT: Status[] = [
  "listed",
  "started",
  "passed",
  "flaky",
  "skipped",
  "xpassed",
  "xfailed",
  "failed",
];

export class Log {
  /** Undefined until the plug-in has loaded. */
  tools?: Record<string, string>;
  /** Every test file was imported, or is known to be broken. */
  isCollected = false;
  /** For each mutant of a warm run, the ids of the tests that can reach it, if that is known. */
  reach: (number[] | null)[] = [];
  /** The ids of the tests of a warm run that started a process, and so may reach anything. */
  processStarters = new Set<number | null>();
  readonly problems: Problem[] = [];
  /** The test files that skipped themselves as they were imported, each with its reason. */
  readonly skippedFiles = new Map<string, string>();
  readonly byId = new Map<number, CaseResult>();
  readonly #subtests = new Map<CaseResult, CaseResult[]>();
  readonly #tests: CaseResult[] = [];

  constructor(private readonly workspace: Pick<JobWorkspace, "root" | "isHead">) {}

  async readFile(path: string): Promise<this> {
    return this.read(await Deno.readTextFile(path).catch(ifMissing) ?? "");
  }

  /** A line that was cut short is no event. */
  read(text: string): this {
    for (const line of text.split("\n")) {
      let event: Event | null;
      try {
        event = JSON.parse(line);
      } catch {
        continue;
      }
      if (event) this.#take(event);
    }
    return this;
  }

  get cases(): CaseResult[] {
    return this.#tests.flatMap((result) => this.withSubtests(result));
  }

  withSubtests(result: CaseResult): CaseResult[] {
    // What happens inside a test that is expected to fail proves nothing.
    const subtests = /^x/.test(result.status) ? [] : this.#subtests.get(result) ?? [];
    if (subtests.length > 0) result.parent = true;
    return [result, ...subtests.flatMap((subtest) => this.withSubtests(subtest))];
  }

  #take(event: Event): void {
    switch (event.event) {
      case "begin":
        this.tools = event.tools;
        return;
      case "collected":
        this.isCollected = true;
        return;
      case "reach":
        this.reach = event.cases;
        this.processStarters = new Set(event.starters);
        return;
      case "skippedFiles":
        return event.files.forEach((file) => this.skippedFiles.set(file, event.message));
      case "problem": {
        const { message, blocks, places: [at, ...importedAt] = [] } = event;
        const thrown = event.thrown && this.#failureOf(event.thrown);
        if (blocks.length > 0) this.problems.push({ message, blocks, at, importedAt, thrown });
        return;
      }
      case "case": {
        const { event: _, id, source, ...known } = event;
        const definedIn = source && pathWithin(this.workspace.root, source);
        const result: CaseResult = { ...known, status: "listed" };
        if (definedIn && definedIn !== known.file) {
          Object.assign(result, { definedIn, line: undefined });
        }
        this.byId.set(id, result);
        this.#tests.push(result);
        return;
      }
      case "subtest":
        return this.#addSubtest(event.id, this.byId.get(event.of), event.label);
      case "start":
        return this.#update({ event: "result", id: event.id, status: "started" });
      case "result":
        return this.#update(event);
    }
  }

  #addSubtest(id: number, parent: CaseResult | undefined, label: string): void {
    if (!parent) return;
    const { file, test, line, definedIn, handle } = parent;
    const name = `${parent.name} ${label}`;
    const result: CaseResult = { file, name, test, line, definedIn, handle, status: "started" };
    this.byId.set(id, result);
    if (!this.#subtests.has(parent)) this.#subtests.set(parent, []);
    this.#subtests.get(parent)!.push(result);
  }

  #update({ id, status, failure, durationMs, loadsFix, foreignCode }: Result): void {
    const result = this.byId.get(id);
    if (!result || WEIGHT.indexOf(status) <= WEIGHT.indexOf(result.status)) return;
    Object.assign(result, { status, durationMs, loadsFix, foreignCode });
    if (failure) result.failure = this.#failureOf(failure);
  }

  #failureOf(described: Described): Failure {
    const { message, missingName, missingParameter, said = "", wordsOfCode = [] } = described;
    // A call with one argument too many has no name to go by, but only the change can allow it.
    const kind = missingParameter && !this.workspace.isHead ? "build" : described.kind;
    const failure = { kind, message, missingName: missingName ?? undefined };
    const refused = namesRefusedIn(said);
    if (refused.length === 0) return failure;
    return { ...failure, refusedNames: refused.filter((name) => !wordsOfCode.includes(name)) };
  }
}
