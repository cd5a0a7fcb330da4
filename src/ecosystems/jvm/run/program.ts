// The built tests of one module, run by our driver in a JVM like the one that the build describes.
import { DELIMITER, join } from "@std/path";
import { ifMissing } from "../../../base/errors.ts";
import { pathWithin } from "../../../base/paths.ts";
import type { Command, Exit } from "../../../base/process.ts";
import { abnormalEnd } from "../../../engine/ending.ts";
import { inTurn } from "../../../engine/in_turn.ts";
import type { Job, Target } from "../../../engine/runner.ts";
import type { Results } from "../../../model/results.ts";
import { jvmOf } from "../build/build.ts";
import type { BuildTool, TestJvm } from "../build/tool.ts";
import { compiledPlugin, testDriver } from "../plugins.ts";
import { type Heard, readEvents } from "./events.ts";
import { exactIdsOf, type Selection, selectionOf } from "./selection.ts";
import { TestClasses } from "./test_classes.ts";

export interface Order {
  selection: Selection;
  mode: Job["mode"];
  /** Where there are any, only the cases with these ids of the framework's run. */
  ids?: string[];
  /** The folder in which switched code leaves its marks, if those are wanted. */
  marks?: string;
}

/** Has the driver run the request in a file. Gives the exit of its JVM, if that has ended. */
export type Start = (request: string) => Promise<Exit | undefined>;

export type Ran = Results & Pick<Heard, "reachers">;

export class Program {
  /** All that the job asks of it. */
  readonly selection: Selection;
  readonly #classes: TestClasses;
  /** The class path, apart into what lies in the workspace and what does not. */
  readonly #own: string[];
  readonly libraries: string[];

  private constructor(
    private readonly job: Job,
    readonly jvm: TestJvm,
    private readonly targets: Target[],
  ) {
    this.#classes = new TestClasses(jvm.testClasses);
    this.selection = selectionOf(targets, this.#classes);
    this.#own = jvm.classpath.filter((path) => pathWithin(job.workspace.root, path) !== undefined);
    this.libraries = jvm.classpath.filter((path) => !this.#own.includes(path));
  }

  /** One for each JVM that has something to run. */
  static allOf(job: Job, tool: BuildTool, jvms: TestJvm[]): Program[] {
    return [...Map.groupBy(job.targets, ({ file }) => jvmOf(file, jvms, job, tool))]
      .flatMap(([jvm, targets]) => jvm ? new Program(job, jvm, targets) : [])
      .filter(({ selection }) => selection.size > 0);
  }

  /** The command that starts a class of the driver. */
  async command(main: string, classpath: string[], temporary: string): Promise<Command> {
    const { java, args, env, cwd, framework } = this.jvm;
    const jars = this.jvm.classpath.filter((path) => path.endsWith(".jar"));
    const driver = await compiledPlugin(this.job, testDriver(framework), java, jars);
    for (const folder of [temporary, cwd]) await Deno.mkdir(folder, { recursive: true });
    const ours = ["-cp", [...classpath, driver].join(DELIMITER), `redgreen.${main}`];
    return { argv: [java, `-Djava.io.tmpdir=${temporary}`, ...args, ...ours], cwd, env };
  }

  runAsAsked(): Promise<Ran> {
    const { job: { mode, launcher }, selection, targets } = this;
    // Ids cannot be shared out among the classes, where those run one by one.
    const isAtOnce = mode !== "fail-fast" && !this.jvm.forksPerClass;
    const ids = isAtOnce ? exactIdsOf(targets) : [];
    return this.runFresh({ selection, mode, ids }, launcher.exec);
  }

  /** Runs in a fresh JVM, or in one for each class where the build asks for that. */
  async runFresh(
    order: Order,
    exec: (command: Command) => Promise<Exit>,
    temporary = join(this.job.workspace.scratch, "tmp"),
  ): Promise<Ran> {
    const command = await this.command("Main", this.jvm.classpath, temporary);
    const start: Start = (request) => exec({ ...command, argv: [...command.argv, request] });
    const parts = Map.groupBy(
      order.selection,
      ([type]) => this.jvm.forksPerClass && type.replace(/\$.*/, ""),
    );
    return await joined(
      parts.values(),
      order.mode,
      (part) => this.run({ ...order, selection: new Map(part) }, start),
    );
  }

  async run({ selection, mode, ids = [], marks }: Order, start: Start): Promise<Ran> {
    const { framework, includedTags, excludedTags, classpath } = this.jvm;
    const [request, events] = ["request", "events"].map((n) => join(this.job.workspace.scratch, n));
    const lines = [
      ["framework", framework],
      ["mode", mode],
      ["ids", ...ids],
      ["events", events],
      ["marks", ...marks ? [marks] : []],
      ["includedTags", ...includedTags],
      ["excludedTags", ...excludedTags],
      ["own", ...this.#own],
      ["classpath", classpath.join(DELIMITER)],
      ...[...selection].map(([type, methods]) => ["class", type, ...methods]),
    ];
    await Deno.writeTextFile(request!, lines.map((words) => `${words.join("\t")}\n`).join(""));
    await Deno.writeTextFile(events!, "");
    const exit = await start(request!);

    const text = await Deno.readTextFile(events!).catch(ifMissing) ?? "";
    const files = this.targets.map(({ file }) => file);
    const { cases, java, breakage, reachers } = readEvents(text, files, this.#classes);
    const ran = { cases, problems: [], reachers };
    if (java === undefined) return { ...ran, ended: abnormalEnd(exit!) };
    const ended = breakage === undefined
      ? undefined
      : { kind: "crash", message: breakage } as const;
    return { ...ran, ended, tools: { java } };
  }
}

/** Runs parts in turn, and joins all that is known of them. */
export async function joined<Part>(
  parts: Iterable<Part>,
  mode: Job["mode"],
  run: (part: Part) => Promise<Ran>,
): Promise<Ran> {
  const reachers: Ran["reachers"] = new Map();
  const tools = {};
  const results = await inTurn(parts, mode === "fail-fast", async (part) => {
    const ran = await run(part);
    for (const [mark, cases] of ran.reachers) {
      reachers.set(mark, [...reachers.get(mark) ?? [], ...cases]);
    }
    Object.assign(tools, ran.tools);
    return ran;
  });
  return { ...results, tools, reachers };
}
