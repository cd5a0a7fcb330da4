// Reads what a side's runs show of one case.
import { firstLine, lastLines } from "../base/words.ts";
import { lacksAddedName } from "../change/added_names.ts";
import type { Change } from "../change/change.ts";
import type { Outcomes } from "../engine/recovery.ts";
import { fromResult, unknown } from "../model/observation.ts";
import type { Observation } from "../model/verdict.ts";
import type { Cause } from "./pruning.ts";
import type { RedOutcomes } from "./red.ts";
import type { TestToJudge } from "./tests_to_judge.ts";

/** `id` is undefined for a test that the first green run made no case of. */
export function observe(side: Outcomes, test: TestToJudge, id: string | undefined): Observation {
  const outcome = id === undefined ? undefined : side.cases.get(id);
  if (!outcome || outcome.result.status === "listed") {
    return {
      ...fromSilence(side, test),
      ...startFailureIn(side),
      source: { run: side.runs.at(-1)! },
    };
  }
  const { result, run } = outcome;
  return { ...fromResult(result, run.edited), source: { run, id } };
}

function startFailureIn({ runs }: Outcomes): Pick<Observation, "startFailure"> {
  const ended = runs[0]?.results.ended;
  const isEmpty = runs.every(({ results }) => results.cases.length === 0);
  return isEmpty && ended?.kind === "crash" ? { startFailure: firstLine(ended.message) } : {};
}

function fromSilence(side: Outcomes, test: TestToJudge): Observation {
  const problem = side.problems.find(({ blocks }) => blocks.includes(test.file));
  if (problem) return { status: "failed", kind: "build", message: firstLine(problem.message) };
  const ended = side.runs.findLast(({ results }) => results.ended)?.results.ended;
  if (ended) return unknown(`was not reported: ${firstLine(ended.message)}`);
  const { results, commands } = side.runs.at(-1)!;
  if (results.stoppedEarly) return unknown(`was not reported: ${results.stoppedEarly}`);
  const exit = commands.at(-1)?.exit;
  const said = results.cases.length === 0 && exit?.code && lastLines(exit.stderr || exit.stdout, 1);
  return {
    ...unknown(`was not reported by the runner${said ? `: ${said.trim()}` : ""}`),
    unreported: true,
  };
}

/** Like `observe`, knowing the ways in which a test can need the fix in order to run at all. */
export async function observeRed(
  change: Change,
  side: RedOutcomes,
  test: TestToJudge,
  id: string | undefined,
): Promise<Observation> {
  const cause = test.definition && side.dropped.get(test.definition);
  if (cause) return await fromCause(change, test, cause);
  const result = id === undefined ? undefined : side.cases.get(id)?.result;
  const seen = observe(side, test, id);
  if (!result && seen.status === "unknown" && isInNewCode(change, test.file)) {
    return {
      status: "failed",
      kind: "build",
      message: "the change adds the source file that holds it",
    };
  }
  const failure = seen.status === "failed" && result?.failure;
  const isNew = failure && await lacksAddedName(change, test.file, failure);
  return isNew ? { ...seen, kind: "build" } : seen;
}

/** A test that depends on code which threw as its file loaded has failed by that. */
async function fromCause(
  change: Change,
  test: TestToJudge,
  { problem: { message, thrown }, run }: Cause,
): Promise<Observation> {
  const kind = thrown && !await lacksAddedName(change, test.file, thrown) ? thrown.kind : "build";
  const seen = { status: "failed", kind, message: firstLine(message) } as const;
  return kind === "build" ? seen : { ...seen, source: { run } };
}

function isInNewCode({ files }: Change, file: string): boolean {
  return files.some(({ path, role, base }) => path === file && role === "mixed" && !base);
}
