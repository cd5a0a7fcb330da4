// The one place that starts tests: time limits, process groups, signals and output.
import { RedgreenError } from "./errors.ts";
import { lookAt } from "./folders.ts";
import { CappedText, LineSplitter, pump } from "./output.ts";
import { ProcessTree, startWatchdog } from "./process_tree.ts";

/** A program to run. */
export interface Command {
  argv: string[];
  cwd: string;
  /** Added to the environment; undefined takes a variable out. */
  env?: Record<string, string | undefined>;
  /** Gets every line of stdout as it comes, however much there is. Very long lines are cut. */
  onLine?: (line: string) => void;
  /** The same for stderr. */
  onErrorLine?: (line: string) => void;
  /** Its output is for machines, and is not shown as progress. */
  quiet?: boolean;
}

export interface Supervision {
  env: Record<string, string | undefined>;
  timeoutMs: number;
  signal: AbortSignal;
  /** Gets output as it comes, up to a cap. */
  onOutput?: (text: string) => void;
}

/** How a program ended. Of long output, the start and the end are kept. */
export interface Exit {
  code: number;
  signal: string | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
  durationMs: number;
}

/** A program that is running, with everything that it started. */
export interface Running {
  /** Rejects with the signal's reason if that was what ended it. */
  exit: Promise<Exit>;
  kill(): void;
}

const WINDOWS = Deno.build.os === "windows";

/** How long to wait for output once the group is dead: a daemon may hold the pipe for ever. */
const DRAIN_MS = 1000;

export function runProcess(command: Command, supervision: Supervision): Promise<Exit> {
  supervision.signal.throwIfAborted();
  return supervise(spawn(command, supervision, "null"), command, supervision).exit;
}

/** A long-lived program that takes requests on stdin, one line each. */
export interface Worker extends Running {
  send(line: string): Promise<void>;
}

export function startWorker(command: Command, supervision: Supervision): Worker {
  supervision.signal.throwIfAborted();
  const child = spawn(command, supervision, "piped");
  const input = child.stdin.getWriter();
  const { exit, kill } = supervise(child, command, supervision);
  return {
    exit: exit.finally(() => input.close().catch(() => {})),
    kill,
    // A worker that has died shows that through `exit`.
    send: (line) => input.write(new TextEncoder().encode(`${line}\n`)).catch(() => {}),
  };
}

function spawn(
  { argv: [program = "", ...args], cwd, env }: Command,
  supervision: Supervision,
  stdin: "null" | "piped",
): Deno.ChildProcess {
  const variables = Object.entries({ ...supervision.env, PWD: cwd, ...env })
    .filter((variable): variable is [string, string] => variable[1] !== undefined);
  startWatchdog();
  try {
    return new Deno.Command(program, {
      args,
      cwd,
      env: Object.fromEntries(variables),
      clearEnv: true,
      detached: !WINDOWS,
      windowsRawArguments: program === "cmd.exe",
      stdin,
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
    if (!lookAt(cwd)) {
      throw new RedgreenError(`Cannot start ${program}: there is no folder ${cwd}.`);
    }
    const cause = error instanceof Deno.errors.NotFound
      ? "it is not installed, or not on PATH"
      : (error as Error).message;
    throw new RedgreenError(
      `Cannot start ${program}: ${cause}. Install it, or say how the runner starts with --exec.`,
    );
  }
}

function supervise(child: Deno.ChildProcess, command: Command, rules: Supervision): Running {
  const started = performance.now();
  const tree = new ProcessTree(child.pid);
  const kill = (): void => tree.kill();
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    kill();
  }, Math.min(rules.timeoutMs, 2 ** 31 - 1));
  rules.signal.addEventListener("abort", kill);

  const stdout = new CappedText(rules.onOutput);
  const stderr = new CappedText(rules.onOutput);
  const linesTo = (onLine: Command["onLine"]): LineSplitter[] =>
    onLine ? [new LineSplitter(onLine)] : [];
  const pumps = [
    pump(child.stdout, [stdout, ...linesTo(command.onLine)]),
    pump(child.stderr, [stderr, ...linesTo(command.onErrorLine)]),
  ];

  const finish = async ({ code, signal }: Deno.CommandStatus): Promise<Exit> => {
    const durationMs = performance.now() - started;
    clearTimeout(timer);
    rules.signal.removeEventListener("abort", kill);
    const released = tree.release();
    const giveUp = setTimeout(() => pumps.forEach(({ stop }) => stop()), DRAIN_MS);
    await Promise.all([released, ...pumps.map(({ done }) => done)]).finally(() =>
      clearTimeout(giveUp)
    );
    rules.signal.throwIfAborted();
    return { code, signal, timedOut, stdout: stdout.text(), stderr: stderr.text(), durationMs };
  };
  return { exit: child.status.then(finish), kill };
}
