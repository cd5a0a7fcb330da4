// Turns Bun's JUnit report into the events that the other runners' plug-ins write.
import { resolve } from "@std/path";
import type { XmlCase } from "../../../engine/junit/xml.ts";
import type { Target } from "../../../engine/runner.ts";
import type { Status } from "../../../model/results.ts";
import type { CaseEvent, Event, ThrownError } from "../events.ts";
import { errorFromText } from "../failures.ts";
import { JOINT } from "../syntax/titles.ts";

/** Bun reports as skipped what `filter` leaves out. Its paths start at `cwd`. */
export function eventsOf(
  reported: XmlCase[],
  cwd: string,
  target: Target,
  filter?: RegExp,
): Event[] {
  const cases = reported.filter(({ line }) => line !== undefined).map((
    found,
    index,
  ): CaseEvent => ({
    event: "case",
    file: resolve(cwd, found.file ?? ""),
    id: String(index),
    titles: [...groupsOf(found), found.name],
    lines: [found.line!],
    status: statusOf(found),
    error: errorOf(found, cwd),
    durationMs: (found.seconds ?? 0) * 1000,
  }));
  // What has no line is no test: it is a hook, or the file.
  const others = reported.filter(({ line }) => line === undefined).flatMap((found): Event[] => {
    const [file, error] = [resolve(cwd, found.file ?? ""), errorOf(found, cwd)];
    if (!error) return [];
    const isUnloadable = found.name === "(unhandled error)" &&
      !cases.some((each) => each.file === file);
    if (isUnloadable) return [{ event: "problem", file, error }];
    const blocked = filter ? unreportedIn(groupsOf(found), target, cases) : [];
    if (blocked.length === 0) return [{ event: "stray", file, error }];
    return blocked.map(({ name, line = 0 }) => (
      {
        event: "case",
        file,
        id: name,
        titles: name.split(JOINT),
        lines: [line],
        status: "failed",
        error,
      }
    ));
  });
  return [...cases.filter(({ titles }) => filter?.test(titles!.join(" ")) ?? true), ...others];
}

function groupsOf({ suites }: XmlCase): string[] {
  return suites.slice(1).map(({ name }) => name);
}

function statusOf({ notes: [note] }: XmlCase): Status {
  if (!note) return "passed";
  return note.tag === "skipped" ? "skipped" : note.tag === "flakyFailure" ? "flaky" : "failed";
}

/** After a failed `beforeAll`, Bun says nothing of its group's tests. */
function unreportedIn(
  groups: string[],
  target: Target,
  cases: CaseEvent[],
): { name: string; line?: number }[] {
  const start = groups.map((title) => title + JOINT).join("");
  if (
    cases.some(({ titles, status }) =>
      status !== "skipped" && titles!.join(JOINT).startsWith(start)
    )
  ) return [];
  return (target.cases ?? target.tests ?? []).filter(({ name }) => name.startsWith(start));
}

function errorOf({ file, line, notes: [note] }: XmlCase, cwd: string): ThrownError | undefined {
  if (!note || note.tag === "skipped") return undefined;
  // A test that ends in a call leaves no frame of its own.
  const frames = `${errorFromText(note.text).stack}${line ? `\n    at ${file}:${line}:1` : ""}`;
  const stack = frames.replace(
    /(?<=at |\()[^()\n]+(?=:\d+:\d+\)?$)/gm,
    (path) => resolve(cwd, path),
  );
  return { name: note.type, message: note.message, stack };
}
