// Finds the tests around a source file, changed or not.
import { foldersAbove, isUnder } from "../base/paths.ts";
import type { Suite } from "../engine/runner.ts";
import { testsIn } from "../syntax/sources.ts";
import type { Change } from "./change.ts";
import { inDependentOf } from "./dependents.ts";
import type { Suites } from "./suites.ts";

export class SuiteFinder {
  readonly #suites = new Map<string, Suite | undefined>();

  constructor(private readonly change: Change, private readonly suites: Suites) {}

  /** The test files of the innermost project that holds a source file and has any, by suite. */
  async around(source: string): Promise<Map<Suite, string[]>> {
    const candidates = this.#inLanguageOf(source);
    for (const folder of foldersAbove(source)) {
      const inFolder = candidates.filter((path) => isUnder(folder, path));
      for (const path of inFolder) await this.#detect(path);
      const own = inFolder.filter((path) => this.#suites.get(path)?.project === folder);
      if (own.length > 0) return this.#bySuite(own);
    }
    // Tests can be a project of their own, beside the code.
    return this.#bySuite(candidates.filter((path) => this.#suites.get(path)));
  }

  /** The test files of the other packages that depend on a source file's, by suite. */
  async ofDependents(source: string): Promise<Map<Suite, string[]>> {
    const candidates = this.#inLanguageOf(source).filter(await inDependentOf(this.change, source));
    for (const path of candidates) await this.#detect(path);
    return this.#bySuite(candidates.filter((path) => this.#suites.get(path)));
  }

  /** Every test file, by suite. */
  async all(): Promise<Map<Suite, string[]>> {
    const { head, roles, kinds, languages } = this.change;
    const candidates = head.paths.filter((path) =>
      roles.mayRun(path) && kinds.isCode(path) &&
      (kinds.isTestPath(path) || languages.of(path)?.inlineTests)
    );
    for (const path of candidates) await this.#detect(path);
    return this.#bySuite(candidates.filter((path) => this.#suites.get(path)));
  }

  #inLanguageOf(source: string): string[] {
    const { head, roles, languages } = this.change;
    const language = languages.ofCodeIn(source);
    return head.paths.filter((path) => languages.of(path) === language && roles.mayRun(path));
  }

  #bySuite(paths: string[]): Map<Suite, string[]> {
    return Map.groupBy(paths, (path) => this.#suites.get(path)!);
  }

  async #detect(path: string): Promise<void> {
    if (this.#suites.has(path)) return;
    const holdsTests = this.change.kinds.isNamedAsTests(path) ||
      testsIn(await this.change.sources.head.get(path)).length > 0;
    this.#suites.set(path, holdsTests ? await this.suites.of(path) : undefined);
  }
}
