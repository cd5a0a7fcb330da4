// The runners that redgreen can drive, and the choice among them.
import { command } from "../ecosystems/command/command.ts";
import { junit } from "../ecosystems/command/junit.ts";
import { go } from "../ecosystems/go/ecosystem.ts";
import { javascript } from "../ecosystems/javascript/ecosystem.ts";
import { python } from "../ecosystems/python/ecosystem.ts";
import { cargo } from "../ecosystems/rust/ecosystem.ts";
import type { Ecosystem, Runner, Suite } from "../engine/runner.ts";
import type { Files } from "../git/tree.ts";
import type { Options } from "../model/options.ts";

export const ECOSYSTEMS: Ecosystem[] = [python, javascript, go, cargo];

/** Finds the suite of each test file. Files of one suite get the same object. */
export class Suites {
  readonly #known: Suite[] = [];
  /** The suite that holds every test, when `--cmd` runs them. */
  readonly forced?: Suite;

  constructor(private readonly files: Files, private readonly options: Options) {
    if (options.cmd) this.forced = { runner: options.junit ? junit : command, project: "" };
  }

  async of(file: string): Promise<Suite | undefined> {
    if (this.forced) return this.forced;
    const asked = this.options.runner;
    // The last word only: `node ./node_modules/.bin/jest` starts jest.
    const names = ECOSYSTEMS.flatMap(({ runners }) => runners.map(({ name }) => name));
    const started = this.options.exec?.split(/[\s/\\@.]+/).findLast((word) => names.includes(word));
    let best: Suite | undefined;
    let highest = asked.length > 0 ? -1 : 0;
    for (const runner of ECOSYSTEMS.flatMap(({ runners }) => runners)) {
      if (asked.length > 0 && !asked.includes(runner.name)) continue;
      const found = await runner.detect(file, this.files);
      // `--exec "uv run pytest"` says which runner it starts.
      const confidence = started === runner.name ? 4 : found?.confidence ?? 0;
      if (!found || confidence <= highest) continue;
      best = { runner, project: found.project };
      highest = confidence;
    }
    return best && this.#intern(best);
  }

  #intern(suite: Suite): Suite {
    const known = this.#known.find(({ runner, project }) =>
      runner === suite.runner && project === suite.project
    );
    if (!known) this.#known.push(suite);
    return known ?? suite;
  }
}

/** The ecosystems that a runner's tests need. A command of the user's may need any. */
export function ecosystemsFor(runner: Runner, files: Files): Ecosystem[] {
  const own = ECOSYSTEMS.filter(({ runners }) => runners.includes(runner));
  return own.length > 0 ? own : ECOSYSTEMS.filter((ecosystem) => ecosystem.isUsedBy(files));
}
