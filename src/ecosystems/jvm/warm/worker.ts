// A JVM that runs one request after another.
import type { Command, Exit, Worker } from "../../../base/process.ts";
import type { WarmJob } from "../../../engine/runner.ts";

const ANSWER = /^redgreen: (ready|spent)$/;

export class WarmJvm {
  #worker?: Worker;
  #onAnswer?: (word: string) => void;

  constructor(private readonly job: WarmJob, private readonly command: Command) {}

  /** Starts the JVM if need be. Gives its exit if it ended without an answer. */
  async run(request: string, limitMs: number): Promise<Exit | undefined> {
    const worker = this.#worker ??= this.job.startWorker({
      ...this.command,
      onLine: (line) => ANSWER.test(line) && this.#onAnswer?.(line),
    });
    const answer = new Promise<string>((resolve) => this.#onAnswer = resolve);
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      worker.kill();
    }, Math.min(limitMs, 2 ** 31 - 1));
    await worker.send(request);
    const outcome = await Promise.race([answer, worker.exit]).finally(() => clearTimeout(timer));
    if (typeof outcome !== "string") {
      this.#worker = undefined;
      return { ...outcome, timedOut, durationMs: limitMs };
    }
    if (timedOut || outcome.endsWith("spent")) await this.stop();
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    worker?.kill();
    await worker?.exit.catch(() => {});
  }
}
