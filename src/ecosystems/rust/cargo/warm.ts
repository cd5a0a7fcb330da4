// Tries mutants without a build for each: the tests are built once, and a switch picks the mutant.
import { join } from "@std/path";
import type { Baseline, Job, WarmJob, WarmPath } from "../../../engine/runner.ts";
import type { Mutant } from "../../../model/mutant.ts";
import type { CaseResult, Results } from "../../../model/results.ts";
import { Leftovers } from "../../../workspace/leftovers.ts";
import { JointBuild } from "./joint_build.ts";
import { type Prepared, runPrepared } from "./prepared.ts";
import type { Ready } from "./run_batch.ts";
import { markOf, type Wires } from "./switchable.ts";

export async function warmCargo(
  job: WarmJob,
  tools: Results["tools"],
): Promise<WarmPath | undefined> {
  const wires = {
    switchFile: join(job.workspace.scratch, "mutant"),
    marks: join(job.workspace.scratch, "reached"),
  };
  await Deno.mkdir(wires.marks);
  await setSwitch(wires, 0);
  const build = new JointBuild(job, wires);
  const prepared = await build.run();
  if (!prepared || prepared.foreignCode) return undefined;
  prepared.results.tools = tools;
  const bench = new SwitchedBench(job, wires, build, prepared);
  return await bench.measure() ? bench : undefined;
}

class SwitchedBench implements WarmPath {
  /** By mutant id, what to set the switch to. */
  readonly #numbers = new Map<string, number>();
  readonly #baseline: Baseline;
  readonly #leftovers: Leftovers;

  constructor(
    private readonly job: WarmJob,
    private readonly wires: Wires,
    private readonly build: JointBuild,
    private readonly prepared: Prepared,
  ) {
    const results = { ...prepared.results, cases: [...prepared.results.cases] };
    this.#baseline = { results, reach: new Map() };
    this.#leftovers = new Leftovers(job.workspace.root);
  }

  /** Runs the baseline. If it fails, that may be for our rewriting, and the plain way must judge. */
  async measure(): Promise<boolean> {
    const { results, reach } = this.#baseline;
    // What a build script runs has had its effect before the switch is ever set.
    const whileBuilding = await takeMarks(this.wires);
    const reachers = new Map<string, CaseResult[]>();
    for (const ready of this.prepared.ready) {
      const { cases, ended } = await this.#run([ready], this.job.launcher.limitMs);
      if (ended || cases.some(({ status }) => status === "failed")) return false;
      results.cases.push(...cases);
      for (const mark of await takeMarks(this.wires)) {
        reachers.set(mark, [...reachers.get(mark) ?? [], ...cases]);
      }
    }
    for (const body of this.build.bodies) {
      for (const arm of body.arms.filter((arm) => !whileBuilding.includes(markOf(body, arm)))) {
        this.#numbers.set(arm.mutant.id, arm.number);
        reach.set(arm.mutant.id, reachers.get(markOf(body, arm)) ?? []);
      }
    }
    return true;
  }

  baseline(): Promise<Baseline> {
    return Promise.resolve(this.#baseline);
  }

  async attempt(
    mutant: Mutant | null,
    cases: CaseResult[],
    limitMs: number,
  ): Promise<Results | undefined> {
    const problem = mutant && this.build.unviable.get(mutant.id);
    if (problem) return { cases: [], problems: [{ ...problem }] };
    const number = mutant ? this.#numbers.get(mutant.id) : 0;
    if (number === undefined) return undefined;
    if (cases.length > 0 && !await this.#leftovers.sweep()) return undefined;
    await setSwitch(this.wires, number);
    return await this.#run(narrowed(this.prepared.ready, cases), limitMs);
  }

  #run(ready: Ready[], limitMs: number): Promise<Results> {
    const { sitting } = this.prepared;
    const job: Job = {
      ...sitting.job,
      mode: "fail-fast",
      launcher: {
        ...sitting.job.launcher,
        exec: (command) => this.job.execWithin(command, limitMs),
      },
    };
    return runPrepared({
      sitting: { ...sitting, job },
      ready,
      results: { cases: [], problems: [] },
    });
  }

  /** The next restore of the workspace puts the source back. */
  [Symbol.asyncDispose](): Promise<void> {
    return Promise.resolve();
  }
}

/** The binaries that hold these cases, in their order, but with the slow doctests last. */
function narrowed(all: Ready[], cases: CaseResult[]): Ready[] {
  const ranks = new Map(cases.map(({ file, name }, rank) => [`${file}\0${name}`, rank]));
  const ranked = all.map((ready) => {
    let best = Infinity;
    const roll = new Map([...ready.roll].filter(([, namings]) => {
      const rank = Math.min(
        ...namings.map(({ file, name }) => ranks.get(`${file}\0${name}`) ?? Infinity),
      );
      best = Math.min(best, rank);
      return rank !== Infinity;
    }));
    return { ready: { ...ready, roll }, rank: best + (ready.binary.doctests ? cases.length : 0) };
  });
  return ranked.filter(({ rank }) => rank !== Infinity).sort((a, b) => a.rank - b.rank).map((
    { ready },
  ) => ready);
}

function setSwitch({ switchFile }: Wires, number: number): Promise<void> {
  return Deno.writeFile(switchFile, new Uint8Array(number));
}

/** The probes that were passed since the last call. */
async function takeMarks({ marks }: Wires): Promise<string[]> {
  const names = (await Array.fromAsync(Deno.readDir(marks))).map(({ name }) => name);
  await Promise.all(names.map((name) => Deno.remove(join(marks, name))));
  return names;
}
