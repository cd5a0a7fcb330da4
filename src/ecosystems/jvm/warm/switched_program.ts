// The switched tests of one module. They run in a warm JVM for as long as that can be trusted, and
// otherwise in a fresh one for each mutant.
import { join } from "@std/path";
import { hasFailure } from "../../../engine/in_turn.ts";
import type { WarmJob } from "../../../engine/runner.ts";
import type { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import type { CaseResult } from "../../../model/results.ts";
import { QUICK_START } from "../plugins.ts";
import type { Order, Program, Ran } from "../run/program.ts";
import { selectionOfCases } from "../run/selection.ts";
import { environmentFor } from "./switchable.ts";
import { WarmJvm } from "./worker.ts";

export class SwitchedProgram {
  #warm?: WarmJvm;
  /** A case that always fails would stop a run before the others had their say. */
  #mayStop = true;
  readonly #temporary: string;

  constructor(
    private readonly job: WarmJob,
    private readonly program: Program,
    private readonly files: SwitchFiles,
  ) {
    this.#temporary = job.temporaryEnv.TMPDIR ?? join(job.workspace.scratch, "tmp");
  }

  async baseline(): Promise<Ran> {
    const { job, program, files } = this;
    const order: Order = { selection: program.selection, mode: "run", marks: files.marks };
    const { limitMs } = job.launcher;
    if (!program.jvm.forksPerClass) {
      const command = await program.command("Worker", program.libraries, this.#temporary);
      this.#warm = new WarmJvm(job, {
        ...command,
        argv: command.argv.toSpliced(1, 0, QUICK_START),
        env: { ...job.temporaryEnv, ...command.env, ...environmentFor(files) },
      });
    }
    let ran = await this.#runWarm(order, limitMs);
    // A library may look for the project's classes with its own loader, which has none.
    if (!ran || ran.ended || hasFailure(ran)) {
      const fresh = await this.#runFresh(order, limitMs);
      if (!ran || ran.ended || passedIn(fresh) > passedIn(ran)) {
        await this.stop();
        ran = fresh;
      }
    }
    this.#mayStop = !hasFailure(ran);
    return ran;
  }

  /** Runs cases of the baseline on the mutant of this number, or on none for 0. */
  async attempt(number: number, cases: CaseResult[], limitMs: number): Promise<Ran> {
    const { files } = this;
    const mode = this.#mayStop ? "fail-fast" : "run";
    const order: Order = { selection: selectionOfCases(cases), mode, marks: files.marks };
    await files.takeMarks();
    await files.choose(number);
    const warm = await this.#runWarm(order, limitMs);
    if (warm && !warm.ended) {
      // Only unmutated code leaves marks: a library has kept some from an earlier run.
      const isStale = number !== 0 && warm.reachers.size > 0;
      if (!isStale && (number === 0 || await this.#isMutantsDoing(warm, cases, limitMs))) {
        return warm;
      }
      await this.stop();
      await files.choose(number);
    }
    return withEndingCharged(await this.#runFresh(order, limitMs));
  }

  /** What an earlier run left in a library would fail the same tests without the mutant too. */
  async #isMutantsDoing(ran: Ran, asked: CaseResult[], limitMs: number): Promise<boolean> {
    const failed = ran.cases.find(({ name, status }) =>
      status === "failed" && (this.#mayStop || asked.some((each) => each.name === name))
    );
    if (!failed) return true;
    await this.files.choose(0);
    const selection = selectionOfCases([failed]);
    const control = await this.#runWarm(
      { selection, mode: "run", marks: this.files.marks },
      limitMs,
    );
    return !!control && !control.ended &&
      !control.cases.some(({ name, status }) => name === failed.name && status !== "passed");
  }

  async #runWarm(order: Order, limitMs: number): Promise<Ran | undefined> {
    const warm = this.#warm;
    return warm && await this.program.run(order, (request) => warm.run(request, limitMs));
  }

  #runFresh(order: Order, limitMs: number): Promise<Ran> {
    const env = environmentFor(this.files);
    return this.program.runFresh(
      order,
      (command) => this.job.execWithin({ ...command, env: { ...command.env, ...env } }, limitMs),
      this.#temporary,
    );
  }

  /** From now on, each run gets a fresh JVM. */
  async stop(): Promise<void> {
    await this.#warm?.stop();
    this.#warm = undefined;
  }
}

function passedIn({ cases }: Ran): number {
  return cases.filter(({ status }) => status === "passed").length;
}

/** A fresh JVM that ends in the midst of one test has no earlier run to blame. */
function withEndingCharged(ran: Ran): Ran {
  const [running, ...others] = ran.cases.filter(({ status }) => status === "started");
  if (running && others.length === 0) {
    Object.assign(running, { status: "failed", failure: ran.ended });
  }
  return ran;
}
