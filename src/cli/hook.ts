// The command `hook`: the stop hook of a coding agent. It always exits with 0, as 2 would send the
// agent back for a fault that is not its own.
import { resolve } from "@std/path";
import { setTimeout as delay } from "node:timers/promises";
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { firstLine } from "../base/words.ts";
import { runTask } from "../commands/run.ts";
import { resolveTask } from "../commands/task.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { objectionTo } from "../formats/agent.ts";
import { defaultBranch } from "../git/range.ts";
import { openRepository } from "../git/repository.ts";
import type { Settings } from "../model/options.ts";
import { messageFor } from "./failure.ts";
import { type Invocation, namesRef, withRange } from "./invocation.ts";
import { runQuestion } from "./judge.ts";

interface HookInput {
  cwd?: string;
  /** The agent is going on because a hook sent it back. */
  stop_hook_active?: boolean;
}

interface Answer {
  decision?: "block";
  reason?: string;
  /** Shown to the user. */
  systemMessage?: string;
}

/** An agent writes at once. Only a script that means the ref leaves its input open and empty. */
const PATIENCE_MS = 1000;

export async function hook(invocation: Invocation): Promise<number> {
  const mayBeRef = await namesRef("hook", invocation);
  if (Deno.stdin.isTerminal() && !mayBeRef) {
    throw new RedgreenError(
      "Cannot run hook from a terminal: it reads a coding agent's JSON on stdin. Run redgreen to see what it would judge.",
    );
  }
  const reading = Deno.stdin.isTerminal()
    ? Promise.resolve("")
    : new Response(Deno.stdin.readable).text();
  const input = await (mayBeRef ? Promise.race([reading, delay(PATIENCE_MS, "")]) : reading);
  if (mayBeRef && !/^\s*\{/.test(input)) {
    return runQuestion("check", { ...invocation, operands: ["hook"] });
  }
  const answer = await answerTo(input, invocation).catch((error): Answer => {
    invocation.signal.throwIfAborted();
    return { systemMessage: `redgreen could not check the work. ${firstLine(messageFor(error))}` };
  });
  print(`${JSON.stringify(answer)}\n`);
  return 0;
}

async function answerTo(input: string, invocation: Invocation): Promise<Answer> {
  if (invocation.mistake) throw invocation.mistake;
  const { cwd, stop_hook_active: wasSentBack } = parseInput(input);
  if (wasSentBack) return {};
  const given = { repo: cwd ?? ".", ...withRange(invocation) };
  const repository = await openRepository(resolve(given.repo));
  // Without uncommitted work, `check` would judge the last commit, which need not be the agent's.
  const hasStart = given.range !== undefined || await defaultBranch(repository) !== undefined;
  const task = await resolveTask(ECOSYSTEMS, "check", {
    ...HOOK_SETTINGS,
    ...!hasStart && { base: "HEAD" },
    ...given,
  });
  if (task.options.refactor) return {};
  const reason = objectionTo(await runTask(task, { signal: invocation.signal }));
  return reason ? { decision: "block", reason } : {};
}

/** The recommended gate, and none of the slow steps and files that redgreen.json may ask of CI. */
const HOOK_SETTINGS: Settings = {
  require: "useful",
  oldTests: "block",
  hunks: false,
  mutate: false,
  ...{
    shard: undefined,
    out: undefined,
    json: undefined,
    markdown: undefined,
    html: undefined,
    sarif: undefined,
  },
};

function parseInput(input: string): HookInput {
  try {
    return JSON.parse(input) ?? {};
  } catch {
    throw new RedgreenError("Cannot read the hook's input: give it one JSON object on stdin.");
  }
}
