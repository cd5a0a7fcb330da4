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

/** All that is particular to a language and its tools. */
export interface Ecosystem {
  languages: Language[];
  conventions: Conventions;
  /** Of equally likely runners, the first wins. */
  runners: Runner[];
  /** For reading what `--cmd` reports with `--junit`. */
  junitStyles: JunitStyle[];
  /** Undefined where tests find their dependencies from any folder. */
  dependencies: Dependencies | undefined;
  auditSupport?: AuditSupport;
  /** The runner of every test, where the options call for one of this ecosystem's. */
  forcedRunner?(options: Options, all: Ecosystems): Runner | undefined;
}

/** Lends a workspace the dependencies that the user installed. */
export interface Dependencies {
  /** Whether a project needs them, when the tests are run by `--cmd`. */
  isUsedBy(files: Files): boolean;
  /** .gitignore patterns for what it puts in the workspace and wants to find again. */
  spare: string[];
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
  readonly languages: Languages;
  readonly kinds: FileKinds;
  readonly runners: Runner[];
  readonly junitStyles: JunitStyles;
  /** What a restore leaves in a workspace. */
  readonly spare: string[];

  constructor(private readonly all: Ecosystem[]) {
    this.languages = new Languages(all.flatMap(({ languages }) => languages));
    this.kinds = new FileKinds(all.map(({ conventions }) => conventions));
    this.runners = all.flatMap(({ runners }) => runners);
    this.junitStyles = new JunitStyles(all.flatMap(({ junitStyles }) => junitStyles));
    this.spare = all.flatMap(({ dependencies }) => dependencies?.spare ?? []);
  }

  /** `label` says where the names were written. */
  requireRunners(asked: string[] = [], label: string): void {
    const names = this.runners.map(({ name }) => name);
    const unknown = asked.find((name) => !names.includes(name));
    if (unknown === undefined) return;
    throw new RedgreenError(
      `Cannot use "${unknown}" for ${label}: give one of ${names.join(", ")}.`,
    );
  }

  /** Those of which a project has any code, as far as an audit needs to know them. */
  withAuditSupport(
    files: Files,
  ): { auditSupport: AuditSupport; kinds: FileKinds; runners: Runner[] }[] {
    return this.all.flatMap(({ auditSupport, conventions, runners }) => {
      const kinds = new FileKinds([conventions]);
      return auditSupport && files.paths.some((path) => kinds.isCode(path))
        ? { auditSupport, kinds, runners }
        : [];
    });
  }

  forcedRunner(options: Options): Runner | undefined {
    return this.all.map((each) => each.forcedRunner?.(options, this)).find(Boolean);
  }

  /** What a runner's tests need. A command of the user's may need any ecosystem's. */
  dependenciesOf(runner: Runner, files: Files): Dependencies[] {
    const own = this.all.find(({ runners }) => runners.includes(runner));
    return (own ? [own] : this.all).flatMap(({ dependencies }) => dependencies ?? [])
      .filter((dependencies) => own || dependencies.isUsedBy(files));
  }
}
