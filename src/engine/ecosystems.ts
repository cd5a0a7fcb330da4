// What an ecosystem must supply, and all of them together.
import { RedgreenError } from "../base/errors.ts";
import type { Files } from "../git/tree.ts";
import type { Options } from "../model/options.ts";
import type { Conventions } from "../syntax/conventions.ts";
import { FileKinds } from "../syntax/file_kinds.ts";
import type { Language } from "../syntax/language.ts";
import { Languages } from "../syntax/languages.ts";
import type { LentFolders } from "../workspace/lent_folders.ts";
import type { AuditSupport } from "./audit_support.ts";
import { type JunitStyle, JunitStyles } from "./junit/style.ts";
import type { Job, Request, Runner, Variables } from "./runner.ts";

/**
 * All that is particular to a language and its tools. Every run loads this much of each, so the
 * bulk is behind `language` and `tools`, which import it when they are called.
 */
export interface Ecosystem {
  /** Of all the files that its language reads, or that its runners can be given. */
  extensions: string[];
  conventions: Conventions;
  /** The names of its tools' runners, in their order. */
  runnerNames: string[];
  /** .gitignore patterns for what its tools put in a workspace and want to find again. */
  spare?: string[];
  language?(): Promise<Language>;
  tools(): Promise<Tools>;
  /** The runner of every test, where the options call for one of this ecosystem's. */
  forcedRunner?(options: Options, all: Ecosystems): Runner | undefined;
}

/** The part of an ecosystem that runs tests. */
export interface Tools {
  /** Of equally likely runners, the first wins. */
  runners: Runner[];
  /** For reading what `--cmd` reports with `--junit`. */
  junitStyles: JunitStyle[];
  /** Undefined where tests find their dependencies from any folder. */
  dependencies: Dependencies | undefined;
  auditSupport?: AuditSupport;
}

/** Lends a workspace the dependencies that the user installed. */
export interface Dependencies {
  /** Whether a project needs them, when the tests are run by `--cmd`. */
  isUsedBy(files: Files): boolean;
  /** Runs after every restore, before `--setup`. Returns the variables that commands need. */
  lend(job: LendingJob): Promise<Variables>;
  /** The command that installs them, if `cause` says that one is missing. */
  installCommand?(cause: string, request: Request): Promise<string | undefined>;
}

export interface LendingJob extends Job {
  /** The tracked files that the restore wrote or removed. */
  touched: string[];
  lent: LentFolders;
}

export class Ecosystems {
  readonly kinds: FileKinds;
  readonly runnerNames: string[];
  /** What a restore leaves in a workspace. */
  readonly spare: string[];

  constructor(readonly all: Ecosystem[]) {
    this.kinds = new FileKinds(all.map(({ conventions }) => conventions));
    this.runnerNames = all.flatMap(({ runnerNames }) => runnerNames);
    this.spare = all.flatMap(({ spare = [] }) => spare);
  }

  /** `label` says where the names were written. */
  requireRunners(asked: string[] = [], label: string): void {
    const names = this.runnerNames;
    const unknown = asked.find((name) => !names.includes(name));
    if (unknown === undefined) return;
    throw new RedgreenError(
      `Cannot use "${unknown}" for ${label}: give one of ${names.join(", ")}.`,
    );
  }

  /** Those in which any of these files is written. The result knows no others. */
  async languagesOf(paths: string[]): Promise<Languages> {
    const loading = this.#owning(paths).flatMap((each) => each.language?.() ?? []);
    return new Languages(await Promise.all(loading));
  }

  /** Those that may be able to run a test file. */
  async runnersFor(file: string): Promise<Runner[]> {
    return (await toolsOf(this.#owning([file]))).flatMap(({ runners }) => runners);
  }

  #owning(paths: string[]): Ecosystem[] {
    const found = new Set(paths.map((path) => path.slice(path.lastIndexOf("."))));
    return this.all.filter(({ extensions }) => extensions.some((each) => found.has(each)));
  }

  async junitStyles(): Promise<JunitStyles> {
    return new JunitStyles((await toolsOf(this.all)).flatMap(({ junitStyles }) => junitStyles));
  }

  /** Those of which a project has any code, as far as an audit needs to know them. */
  async withAuditSupport(
    files: Files,
  ): Promise<{ auditSupport: AuditSupport; kinds: FileKinds; runners: Runner[] }[]> {
    const found = await Promise.all(this.all.map(async (ecosystem) => {
      const kinds = new FileKinds([ecosystem.conventions]);
      if (!files.paths.some((path) => kinds.isCode(path))) return [];
      const { auditSupport, runners } = await ecosystem.tools();
      return auditSupport ? [{ auditSupport, kinds, runners }] : [];
    }));
    return found.flat();
  }

  forcedRunner(options: Options): Runner | undefined {
    return this.all.map((each) => each.forcedRunner?.(options, this)).find(Boolean);
  }

  /** What a runner's tests need. A command of the user's may need any ecosystem's. */
  async dependenciesOf(runner: Runner, files: Files): Promise<Dependencies[]> {
    const own = this.all.find(({ runnerNames }) => runnerNames.includes(runner.name));
    return (await toolsOf(own ? [own] : this.all)).flatMap(({ dependencies }) => dependencies ?? [])
      .filter((dependencies) => own || dependencies.isUsedBy(files));
  }
}

function toolsOf(ecosystems: Ecosystem[]): Promise<Tools[]> {
  return Promise.all(ecosystems.map((each) => each.tools()));
}
