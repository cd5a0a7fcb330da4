// Writes each run into the evidence folder as it ends, and the verdicts' grounds at the end.
import type { Change } from "../../change/change.ts";
import type { Run } from "../../engine/bench.ts";
import { identify } from "../../engine/cases.ts";
import type { Grounds } from "../../model/check_conclusion.ts";
import type { ObservedOldTest } from "../../model/old_tests.ts";
import type { Report } from "../../model/report.ts";
import type { Observation, ObservedTest } from "../../model/verdict.ts";
import type { Storage } from "../../workspace/storage.ts";
import { renderJson } from "../files.ts";
import { CodeArchive, fileNameFor } from "./code_archive.ts";
import type { EvidenceFolder } from "./folder.ts";
import {
  type CommandRecord,
  type EvidenceIndex,
  FILES,
  FORMAT,
  type ObservationRecord,
  type OldTestRecord,
  PATHS,
  type RunRecord,
  type TestRecord,
} from "./format.ts";
import { withoutFolders, withoutValues } from "./masking.ts";
import { renderPage } from "./page.ts";

export class Recorder {
  readonly #started = new Date();
  readonly #runs = new Map<string, RunRecord>();
  /** Each run's name, and where each of its cases stands among its results. */
  readonly #places = new WeakMap<object, { name: string; indexes: Map<string, number> }>();
  #count = 0;

  private constructor(
    private readonly folder: EvidenceFolder,
    private readonly storage: Storage,
    private readonly code: CodeArchive,
  ) {}

  static async start(folder: EvidenceFolder, storage: Storage, change: Change): Promise<Recorder> {
    return new Recorder(folder, storage, await CodeArchive.open(folder, storage.store, change));
  }

  async finish(report: Report, grounds: Grounds, repeat: number): Promise<void> {
    const { folder } = this;
    const index: EvidenceIndex = {
      format: FORMAT,
      tool: report.tool,
      started: this.#started.toISOString(),
      finished: new Date().toISOString(),
      repeat,
      runs: [...this.#runs.keys()].toSorted((a, b) => parseInt(a) - parseInt(b)),
      code: this.code.states,
    };
    const tests = grounds.tests.map((test) => this.#testRecord(test));
    await folder.write(FILES.index, renderJson(index));
    await folder.write(FILES.observations, renderJson(tests));
    if (grounds.oldTests.length > 0) {
      await folder.write(
        FILES.oldTests,
        renderJson(grounds.oldTests.map((test) => this.#oldTestRecord(test))),
      );
    }
    await folder.write(FILES.report, renderJson(report));
    await folder.write(FILES.page, renderPage(report, index, this.#runs, tests));
    await folder.seal();
  }

  async record(run: Run): Promise<void> {
    const { variant, tree, suite: { runner, project }, results, edited } = run;
    const name = `${String(++this.#count).padStart(3, "0")}-${fileNameFor(variant)}`;
    const ids = [...identify(results.cases).keys()];
    this.#places.set(run, { name, indexes: new Map(ids.map((id, index) => [id, index])) });
    const commands: CommandRecord[] = [];
    for (const each of run.commands) {
      commands.push(await this.#recordCommand(name, commands.length + 1, each));
    }
    const code = await this.code.add(variant, tree);
    const record = { variant, code, runner: runner.name, project, commands, edited };
    this.#runs.set(name, record);
    await this.folder.write(PATHS.run(name), renderJson(record));
    await this.folder.write(PATHS.results(name), renderJson(results));
  }

  /** Leaves out `command.env`: the folder holds no environment values. */
  async #recordCommand(
    run: string,
    number: number,
    { command, exit }: Run["commands"][number],
  ): Promise<CommandRecord> {
    const logs = { stdout: `${number}.stdout.txt`, stderr: `${number}.stderr.txt` };
    for (const stream of ["stdout", "stderr"] as const) {
      // A toolchain's answer to a query of ours can quote the environment. What tests print is kept.
      const text = command.quiet
        ? withoutValues(this.#portable(exit[stream]), Deno.env.toObject())
        : exit[stream];
      await this.folder.write(PATHS.log(run, logs[stream]), text);
    }
    return {
      argv: command.argv.map((word) => this.#portable(word)),
      cwd: this.#portable(command.cwd),
      exitCode: exit.code,
      signal: exit.signal,
      timedOut: exit.timedOut,
      durationMs: Math.round(exit.durationMs),
      ...logs,
    };
  }

  #portable(text: string): string {
    return withoutFolders(text, {
      cache: this.storage.cache.folder,
      checkout: this.storage.repository.root,
      home: Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE"),
    });
  }

  #testRecord({ cases, ...test }: ObservedTest): TestRecord {
    return {
      ...test,
      cases: cases.map((each) => ({
        ...each,
        green: this.#records(each.green),
        red: this.#records(each.red),
      })),
    };
  }

  #oldTestRecord({ cases, ...test }: ObservedOldTest): OldTestRecord {
    return {
      ...test,
      cases: cases.map((each) => ({
        ...each,
        onBase: this.#records(each.onBase),
        onHead: this.#records(each.onHead),
      })),
    };
  }

  #records(seen: Observation[]): ObservationRecord[] {
    return seen.map(({ source, ...sighting }) => {
      const place = source && this.#places.get(source.run);
      const result = source?.id === undefined ? undefined : place?.indexes.get(source.id);
      return { ...sighting, run: place?.name, result };
    });
  }
}
