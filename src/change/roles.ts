// Decides which files are tests and which are the fix.
import { globMatcher, type PathTest } from "../base/globs.ts";
import type { Context } from "../engine/context.ts";
import type { Files } from "../git/tree.ts";
import type { FileRole } from "../model/report.ts";
import { type FileKinds, isInDataFolder } from "../syntax/file_kinds.ts";
import type { Languages } from "../syntax/languages.ts";

export class Roles {
  private constructor(
    private readonly kinds: FileKinds,
    private readonly languages: Languages,
    private readonly forcing: [FileRole, PathTest][],
    private readonly selected: string[],
    /** `--cmd` runs the tests, so that a plain script can be one. */
    readonly runsScripts: boolean,
    private readonly support: ReadonlySet<string> = new Set(),
  ) {}

  /** `selected` are the files that `--test` names. */
  static async of(
    { options, ecosystems: { kinds } }: Context,
    languages: Languages,
    selected: string[],
    base: Files,
  ): Promise<Roles> {
    // A script that starts the tests must still be there without the fix.
    const launchers = [options.cmd, options.setup]
      .map((line) => /^\s*(?:(?:ba)?sh\s+)?(?:\.\/)?(\S+)/.exec(line ?? "")?.[1])
      .filter((path) => path !== undefined && !base.has(path) && !kinds.isTestPath(path));
    return new Roles(
      kinds,
      languages,
      [
        ["kept", await globMatcher(options.keep)],
        ["fix", await globMatcher(options.sourceGlob)],
        ["test", await globMatcher(options.testGlob)],
        ["kept", (path) => launchers.includes(path)],
      ],
      selected,
      options.cmd !== undefined,
    );
  }

  /** The same, but knowing that only the tests use these files. */
  withSupport(paths: string[]): Roles {
    return new Roles(
      this.kinds,
      this.languages,
      this.forcing,
      this.selected,
      this.runsScripts,
      new Set(paths),
    );
  }

  /** The role that the user gave a file, if they did. */
  forced(path: string): FileRole | undefined {
    // Naming a test inside a source file must not keep the fix around it.
    if (this.selected.includes(path) && !this.languages.of(path)?.inlineTests) {
      return "test";
    }
    return this.forcing.find(([, matches]) => matches(path))?.[0];
  }

  /** Whether all of a file is there for the tests' sake. */
  async isTestSide(path: string, files: Files): Promise<boolean> {
    const forced = this.forced(path);
    if (forced) return forced === "test";
    return this.support.has(path) || this.kinds.isTestPath(path) ||
      this.kinds.isRunnerConfig(path) ||
      (await this.languages.of(path)?.inlineTests?.isTestFile(path, files) ?? false);
  }

  /** Whether test code could be in a file, as far as its path tells. */
  mayHoldTestCode(path: string): boolean {
    const forced = this.forced(path);
    return forced ? forced === "test" : this.support.has(path) || this.kinds.isTestPath(path) ||
      !!this.languages.of(path)?.inlineTests;
  }

  /** Whether the tests in a file are meant to be run, and are not some other test's input. */
  mayRun(path: string): boolean {
    if (this.support.has(path)) return false;
    return this.forced(path) === "test" || (this.mayHoldTestCode(path) && !isInDataFolder(path));
  }
}
