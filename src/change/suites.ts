// Chooses the runner of each test file.
import type { Ecosystems } from "../engine/ecosystems.ts";
import type { Suite } from "../engine/runner.ts";
import type { Files } from "../git/tree.ts";
import type { Options } from "../model/options.ts";

/** Finds the suite of each test file. Files of one suite get the same object. */
export class Suites {
  readonly #known: Suite[] = [];
  /** The suite that holds every test, when `--cmd` runs them. */
  readonly forced?: Suite;

  constructor(
    private readonly ecosystems: Ecosystems,
    private readonly files: Files,
    private readonly options: Options,
  ) {
    const runner = ecosystems.forcedRunner(options);
    if (runner) this.forced = { runner, project: "" };
  }

  async of(file: string): Promise<Suite | undefined> {
    if (this.forced) return this.forced;
    const asked = this.options.runner;
    // The last word only: `node ./node_modules/.bin/jest` starts jest.
    const names = this.ecosystems.runnerNames;
    const started = this.options.exec?.split(/[\s/\\@.]+/).findLast((word) => names.includes(word));
    let best: Suite | undefined;
    let highest = asked.length > 0 ? -1 : 0;
    for (const runner of await this.ecosystems.runnersFor(file)) {
      if (asked.length > 0 && !asked.includes(runner.name)) continue;
      const found = await runner.detect(file, this.files);
      // `--exec "uv run pytest"` says which runner it starts.
      const confidence = started === runner.name ? 4 : found?.confidence ?? 0;
      if (!found || confidence <= highest) continue;
      best = { runner, project: found.project, profile: found.profile };
      highest = confidence;
    }
    return best && this.#intern(best);
  }

  #intern(suite: Suite): Suite {
    const known = this.#known.find(({ runner, project, profile }) =>
      runner === suite.runner && project === suite.project && profile === suite.profile
    );
    if (!known) this.#known.push(suite);
    return known ?? suite;
  }
}
