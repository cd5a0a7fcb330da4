// A vitest reporter. Reporters hear of tests late, and not at all when one hangs, so this one
// gives each project a test runner that reports from inside the worker.
import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import plugin from "./plugin.cjs";
import { runnerModule } from "./runner_module.mjs";

/** @import { UnhandledError, Vitest } from "./vitest_types.ts" */

const { describeError, emit } = plugin;
const here = dirname(fileURLToPath(import.meta.url));

/**
 * The manifest of the vitest that is running.
 * @type {(root: string) => string}
 */
function manifestPath(root) {
  try {
    return createRequire(realpathSync(process.argv[1] ?? "")).resolve("vitest/package.json");
  } catch {
    return createRequire(join(root, "_")).resolve("vitest/package.json");
  }
}

export default class Reporter {
  /** @type {(vitest: Vitest) => Promise<void>} */
  async onInit(vitest) {
    const isServing = this.isServing = process.env.REDGREEN_SERVE !== undefined;
    // The tests must not see it: they may run redgreen themselves.
    delete process.env.REDGREEN_SERVE;
    this.vitest = vitest;
    const manifest = manifestPath(vitest.config.root);
    const { version } = JSON.parse(readFileSync(manifest, "utf8"));
    // As in CI: a missing snapshot fails, and is not written.
    vitest.config.snapshotOptions.updateSnapshot = "none";
    vitest.projects.forEach(({ config }, index) => {
      const runner = join(here, `runner-${index}.mjs`);
      writeFileSync(runner, runnerModule({ own: config.runner, manifest, version, isServing }));
      if (config.browser?.enabled) return;
      Object.assign(config, { runner, includeTaskLocation: true });
      config.snapshotOptions.updateSnapshot = "none";
      if (config.typecheck && !config.typecheck.only) config.typecheck.enabled = false;
    });
    emit({ event: "begin", tools: { vitest: version, node: process.versions.node } });
    if (this.isServing) await (await import("./server.mjs")).serveVitest(vitest);
  }

  /**
   * Up to vitest 3.
   * @type {(files: unknown[], errors?: UnhandledError[]) => void}
   */
  onFinished(_files, errors) {
    this.onTestRunEnd([], errors);
  }

  /** @type {(modules: unknown[], errors?: UnhandledError[]) => void} */
  onTestRunEnd(_modules, errors = []) {
    if (this.hasEnded || this.isServing) return;
    this.hasEnded = true;
    const { config, state } = /** @type {Vitest} */ (this.vitest);
    /** @type {(error: Error) => boolean} */
    const hasDied = (error) =>
      /Worker (exited|.* emitted error)|Channel closed/.test(error.message);
    if (errors.some(hasDied)) return;
    for (const error of config.dangerouslyIgnoreUnhandledErrors ? [] : errors) {
      // Without a file, nothing shows that a test had begun.
      const files = state.getFiles().length > 0 ? [] : Object.keys(plugin.plan.files);
      for (const file of files) {
        emit({ event: "problem", file, error: describeError(error.cause ?? error) });
      }
      if (files.length === 0) {
        emit({ event: "stray", file: error.VITEST_TEST_PATH, error: describeError(error) });
      }
    }
    emit({ event: "end" });
  }
}
