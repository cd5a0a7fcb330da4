// Tries mutants in forks of one process that has already imported the code and the tests.
import { join } from "@std/path";
import type { Exit, Worker } from "../../base/process.ts";
import { editBytes } from "../../base/text_edit.ts";
import type { Baseline, WarmJob, WarmPath } from "../../engine/runner.ts";
import type { Mutant } from "../../model/mutant.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import { TemporaryFolder } from "../../workspace/temporary.ts";
import { type Framework, type Launch, launchOf, resultsOf } from "./launch.ts";
import { Log } from "./log.ts";
import { declaredEncoding } from "./syntax/coding_line.ts";

/** What redgreen_warm.py says of a request. */
interface Answer {
  /** How the fork ended. Null if there was none. */
  ending: Pick<Exit, "code" | "signal" | "timedOut"> | null;
  /** The files are as they were before the first fork. */
  isTidy?: boolean;
  /** The mutant compiles, and changes nothing for tests that do not reach it. */
  isUnreached?: boolean;
}

/** Without an answer, the worker has ended. */
interface Reply {
  answer?: Answer;
  exit: Exit;
}

export async function openWarmPath(
  framework: Framework,
  job: WarmJob,
): Promise<WarmPath | undefined> {
  if (Deno.build.os === "windows") return undefined;
  const mutants = job.mutants.map(({ edit, line }) => ({
    path: join(job.workspace.root, edit.path),
    line,
  }));
  const launch = await launchOf(framework, job, { mutants, seconds: job.launcher.limitMs / 1000 });
  // The worker tidies this one itself, and keeps what the imports made there.
  return new ForkingPath(job, launch, await TemporaryFolder.open());
}

class ForkingPath implements WarmPath {
  readonly #worker: Worker;
  readonly #first: Promise<Reply>;
  #onAnswer: (answer: Answer) => void = () => {};
  #isUsable = false;
  /** The worker's number for each case of the baseline. A subtest has its test's. */
  readonly #numbers = new Map<CaseResult, number>();
  #attempts = 0;

  constructor(
    private readonly job: WarmJob,
    private readonly launch: Launch,
    private readonly temporary: TemporaryFolder,
  ) {
    const { command } = launch;
    this.#worker = job.startWorker({
      ...command,
      env: { ...command.env, ...temporary.env },
      onLine: (line) => line.startsWith('{"ending"') && this.#onAnswer(JSON.parse(line)),
    });
    this.#first = this.#next();
  }

  /** The next answer, or the end of the worker, which runs the tests itself if it cannot fork. */
  #next(): Promise<Reply> {
    const started = performance.now();
    return new Promise((resolve, reject) => {
      this.#onAnswer = (answer) => {
        const { code = 0, signal = null, timedOut = false } = answer.ending ?? {};
        const durationMs = performance.now() - started;
        resolve({ answer, exit: { code, signal, timedOut, durationMs, stdout: "", stderr: "" } });
      };
      this.#worker.exit.then((exit) => resolve({ exit }), reject);
    });
  }

  async baseline(): Promise<Baseline> {
    const timer = setTimeout(
      () => this.#worker.kill(),
      Math.min(this.job.launcher.limitMs, 2 ** 31 - 1),
    );
    const { answer, exit } = await this.#first.finally(() => clearTimeout(timer));
    const log = await new Log(this.job.workspace).readFile(this.launch.log);
    const results = resultsOf(log, exit, this.job.mode);
    this.#isUsable = answer?.isTidy === true;
    const casesOf = (number: number): CaseResult[] => log.withSubtests(log.byId.get(number)!);
    for (const number of log.byId.keys()) {
      for (const result of casesOf(number)) {
        if (!this.#numbers.has(result)) this.#numbers.set(result, number);
      }
    }
    const reach = this.job.mutants.flatMap(({ id }, index): [string, CaseResult[]][] => {
      const numbers = this.#isUsable && log.reach[index];
      return numbers ? [[id, numbers.flatMap(casesOf)]] : [];
    });
    const callers = reach.map(([id, cases]): [string, CaseResult[]] => [
      id,
      cases.filter((result) => !log.processStarters.has(this.#numbers.get(result)!)),
    ]);
    return {
      results,
      reach: new Map(reach),
      callers: new Map(callers),
      sharesState: true,
      isSpent: !this.#isUsable,
    };
  }

  async attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    if (!this.#isUsable) return undefined;
    const log = `${this.launch.log}.${++this.#attempts}`;
    const request = {
      log,
      mutant: mutant && this.job.mutants.indexOf(mutant),
      source: mutant && this.#writeSource(mutant),
      cases: [...new Set(cases.map((result) => this.#numbers.get(result)))],
      seconds: limitMs / 1000,
    };
    const next = this.#next();
    await this.#worker.send(JSON.stringify(request));
    const { answer, exit } = await next;
    this.#isUsable = answer !== undefined && answer.isTidy !== false;
    if (!answer?.ending) return answer?.isUnreached ? { cases: [], problems: [] } : undefined;
    const logged = await new Log({ ...this.job.workspace, isHead: !mutant }).readFile(log);
    return resultsOf(logged, exit, "fail-fast");
  }

  #writeSource({ edit }: Mutant): string {
    const source = Deno.readFileSync(join(this.job.workspace.root, edit.path));
    const path = `${this.launch.log}.py`;
    Deno.writeFileSync(path, editBytes(source, edit, declaredEncoding(source)));
    return path;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#worker.kill();
    await this.#worker.exit.catch(() => {});
    await this.temporary[Symbol.asyncDispose]();
  }
}
