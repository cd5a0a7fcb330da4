// `cargo test`: unit tests, integration tests and doctests, one package at a time.
import { join } from "@std/path";
import { RedgreenError } from "../../../base/errors.ts";
import { lastLines } from "../../../base/words.ts";
import type { Job, Runner } from "../../../engine/runner.ts";
import { moduleOf } from "../syntax/modules.ts";
import { packageOf } from "../syntax/packages.ts";
import { sortIntoBatches } from "./batches.ts";
import { CommandLine } from "./command_line.ts";
import { discover } from "./discovery.ts";
import { prepare, runPrepared } from "./prepared.ts";

export const cargoTest: Runner = {
  name: "cargo",
  discovers: true,

  async detect(file, files) {
    const owner = file.endsWith(".rs") ? await packageOf(file, files) : undefined;
    return owner && { project: owner.folder, confidence: 2 };
  },

  /** A bare `cargo test` runs no benchmark, and those often need a nightly compiler. */
  async suiteAround(_source, testFiles, files) {
    const modules = await Promise.all(testFiles.map((file) => moduleOf(file, files)));
    return testFiles.filter((_, index) => {
      const crate = modules[index]?.crate;
      return crate?.isTested || crate?.hasDoctests;
    });
  },

  async describe(request) {
    const commandLine = new CommandLine(request);
    const { choosesFeatures } = commandLine;
    const layout = { files: request.head, pathOf: (file: string) => file, choosesFeatures };
    const { batches } = await sortIntoBatches(request, layout);
    // Cargo takes doctests only in a command of their own.
    const compiled = batches.filter(({ binary }) => !binary.doctests);
    const shown = compiled.length > 0 ? compiled : batches;
    if (shown.length === 0) return [...commandLine.program, "test"];
    const isAll = compiled.length === 0 || request.targets.some(({ tests }) => !tests);
    const filters = isAll ? [] : shown.flatMap(({ names }) => names);
    return commandLine.typed(shown.map(({ binary }) => binary), filters);
  },

  async run(job) {
    if (job.mode === "discover") return discover(job);
    const tools = job.workspace.isHead ? { cargo: await versionOfCargo(job) } : undefined;
    return { ...await runPrepared(await prepare(job)), tools };
  },

  inspect: async (job, mutants) => (await import("./inspect.ts")).inspect(job, mutants),

  async warm(job) {
    const tools = { cargo: await versionOfCargo(job) };
    const { openSwitchingPath } = await import("../../../engine/switching/warm_path.ts");
    const { CargoCompiler } = await import("./warm.ts");
    return await openSwitchingPath(job, new CargoCompiler(job, tools));
  },
};

/** Asked in the package's folder, where rustup finds the project's own toolchain. */
async function versionOfCargo(job: Job): Promise<string> {
  const { program } = new CommandLine(job);
  const cwd = join(job.workspace.root, job.project);
  const { code, stdout, stderr } = await job.launcher.build({
    argv: [...program, "--version"],
    cwd,
    quiet: true,
  });
  if (code === 0) return /\d+\.\d+\S*/.exec(stdout)?.[0] ?? "unknown";
  const said = /^error: (.*?)\.?$/m.exec(stderr)?.[1] ?? lastLines(stderr, 1);
  throw new RedgreenError(
    `Cannot start ${program.join(" ")}: ${said || `it exited with status ${code}`}. ` +
      "Install the project's Rust toolchain, or say how Cargo starts with --exec.",
  );
}
