// `mutate` against cargo-mutants, on the same lines and tests.
import { join } from "@std/path";
import { run, TOOLS, works } from "../tools.ts";
import type { Part } from "./part.ts";
import { generate } from "./projects.ts";

const VERSION = "27.1.0";
const PEER_HOME = join(TOOLS, "bench-rust");
const PEER = [join(PEER_HOME, "bin", "cargo-mutants"), "mutants"];
/** Its statuses for missed mutants and for timeouts. */
const PEER_FINDINGS = [2, 3];

export const part: Part = {
  needs: [["cargo", "--version"]],
  async *measure() {
    if (!works([...PEER, "--version"])) {
      await run(["cargo", "install", "--locked", "--root", PEER_HOME, `cargo-mutants@${VERSION}`]);
    }
    await using project = await generate("cargo", { files: 50, modules: 2, rules: 3 });
    const { sample } = project;
    const diff = join(sample.folder, "change.diff");
    await Deno.writeTextFile(diff, (await sample.time(["git", "diff", "HEAD^", "HEAD"])).stdout);

    // Both start with nothing built, and both may use every core.
    const ours = await sample.redgreen(["mutate", "--max-mutants=0"]);
    const jobs = `--jobs=${navigator.hardwareConcurrency}`;
    const peer = await sample.time([...PEER, "--in-diff", diff, jobs, "--output", sample.folder], {
      accept: [0, ...PEER_FINDINGS],
    });
    const outcomes = await Deno.readTextFile(join(sample.folder, "mutants.out", "outcomes.json"));
    const counts = [ours.report.mutation!.mutants.length, JSON.parse(outcomes).total_mutants];
    if (!counts.every(Boolean)) throw new Error(`a tool found no mutants: ${counts.join(", ")}.`);
    yield {
      work: `mutate, Rust, per mutant of ${counts[0]}`,
      against: `cargo-mutants ${VERSION}, per mutant of ${counts[1]}`,
      ours: ours.seconds / counts[0],
      theirs: peer.seconds / counts[1],
      asSpeedUp: true,
    };
  },
};
