// The two files through which redgreen and a runner's plug-in talk: the plan, and the events.
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { type Job, onlyLists, type Target } from "../../engine/runner.ts";
import type { Status } from "../../model/results.ts";
import type { TestDefinition } from "../../syntax/language.ts";
import { escape, JOINT } from "./syntax/titles.ts";
import plugin from "./plugin.cjs" with { type: "text" };

export interface Plan {
  listOnly: boolean;
  /** Besides, the runner's settings choose the files, and what they leave out counts as skipped. */
  discovers: boolean;
  failFast: boolean;
  /** By absolute path. With neither `tests` nor `cases`, all of a file runs. */
  files: Record<string, { tests?: PlannedTest[]; cases?: { name: string; line?: number }[] }>;
}

export interface PlannedTest {
  /** A regular expression for its titles, joined. */
  pattern: string;
  /** The same for each group around it. */
  groups: string[];
  firstLine: number;
  lastLine: number;
}

export interface ThrownError {
  name: string;
  message: string;
  /** Only the frames. */
  stack: string;
  assertion?: boolean;
}

/** A later event with the same file and id adds to the earlier ones. */
export interface CaseEvent {
  event: "case";
  /** Absolute, like every path in an event. */
  file: string;
  id: string;
  titles?: string[];
  /** How many of the titles name its test, if the others name subtests. */
  depth?: number;
  /** The lines of `file` through which it was registered, innermost first. */
  lines?: number[];
  /** Namesakes are put in the order of this: the runner's project that it ran in. */
  project?: string;
  status?: Status;
  error?: ThrownError;
  parent?: boolean;
  durationMs?: number;
  /** Its pages come from this address, where the run has started no server. */
  otherServer?: string;
}

export type Event =
  | CaseEvent
  /** The runner has read its configuration. */
  | { event: "begin"; tools: Record<string, string> }
  /** Some test has begun, where the runner does not say which. */
  | { event: "running" }
  /** A test file could not be loaded. */
  | { event: "problem"; file: string; error: ThrownError }
  /** An error that fails the run, and that no test took the blame for. */
  | { event: "stray"; file?: string; error: ThrownError }
  /** `complete` is false if other processes may have loaded more. No `file` means every file. */
  | { event: "loaded"; file?: string; paths: string[]; complete: boolean }
  | { event: "end" };

/** Under `node_modules`, runners load it as it is, and leave it out of their stack traces. */
export function pluginFolder({ workspace: { scratch } }: Job): string {
  return join(scratch, "node_modules", "redgreen");
}

/** Writes the plan, plugin.cjs and a runner's own files into `pluginFolder`. */
export async function installPlugins(job: Job, files: Record<string, string>): Promise<void> {
  const folder = pluginFolder(job);
  await Deno.mkdir(folder, { recursive: true });
  const plan = JSON.stringify(planFor(job));
  const all = { ...files, "plugin.cjs": plugin, "plan.json": plan, "events.jsonl": "" };
  await Promise.all(
    Object.entries(all).map(([name, text]) => Deno.writeTextFile(join(folder, name), text)),
  );
}

export function planFor(job: Pick<Job, "workspace" | "targets" | "mode">): Plan {
  const planned = ({ tests, cases }: Target): Plan["files"][string] => ({
    tests: tests?.map(plannedTest),
    cases: cases?.map(({ name, line, handle }) => ({ name: handle ?? name, line })),
  });
  const files = job.targets.map((
    target,
  ) => [join(job.workspace.root, target.file), planned(target)]);
  return {
    listOnly: onlyLists(job.mode),
    discovers: job.mode === "discover",
    failFast: job.mode === "fail-fast",
    files: Object.fromEntries(files),
  };
}

function plannedTest({ name, pattern, firstLine, lastLine }: TestDefinition): PlannedTest {
  const whole = pattern ?? `^${escape(name)}$`;
  // Unknown groups may lie around a test that a function registers.
  const parts = whole.startsWith("^(?:") ? [] : whole.split(JOINT);
  const groups = parts.slice(1).map((_, index) => `${parts.slice(0, index + 1).join(JOINT)}$`);
  return { pattern: whole, groups, firstLine, lastLine };
}

/** For a runner that picks tests by their titles, with `joint` between them: one pattern for each. */
export function titlePatterns({ tests, cases }: Target, joint: string): string[] {
  const patterns = cases?.map(({ name }) => escape(name)) ??
    tests?.map(({ name, pattern }) => pattern?.slice(1, -1) ?? escape(name)) ?? [".*"];
  return patterns.map((each) => each.replaceAll(JOINT, joint).replaceAll("\n", "\\n"));
}

export async function readEvents(job: Job): Promise<Event[]> {
  const text = await Deno.readTextFile(join(pluginFolder(job), "events.jsonl")).catch(ifMissing);
  return parseEvents(text ?? "");
}

/** A crash may have cut the last line short. */
export function parseEvents(text: string): Event[] {
  return text.split("\n").flatMap((line) => {
    try {
      const event = JSON.parse(line);
      return typeof event?.event === "string" ? [event] : [];
    } catch {
      return [];
    }
  });
}

/** The last word on each case, in the order in which they became known. */
export function mergedCases(events: Event[]): CaseEvent[] {
  const cases = new Map<string, CaseEvent>();
  for (const event of events) {
    if (event.event !== "case") continue;
    const key = `${event.file}\0${event.id}`;
    cases.set(key, { ...cases.get(key), ...event });
  }
  return [...cases.values()].filter(({ titles }) => titles !== undefined);
}
