// A jest reporter. It runs in the tests' own process, and hooks into the framework there.
const fs = require("fs");
const path = require("path");
const process = require("process");
const { follow } = require("./frameworks.cjs");
const { describeError, emit, emitLoaded, watchSubprocesses } = require("./plugin.cjs");

/** @import * as jest from "./jest_types.ts" */
/** @import { Server } from "./server.cjs" */

/** @type {Set<string>} */
const hooked = new Set();
/**
 * The files in which a test has started.
 * @type {Set<string>}
 */
const begun = new Set();

/**
 * Puts a function around whichever framework the project uses: jest-circus or jest-jasmine2.
 * @type {(frameworkPath: string, server?: Server) => void}
 */
function hookInto(frameworkPath, server) {
  if (hooked.has(frameworkPath)) return;
  hooked.add(frameworkPath);
  const exported = require(frameworkPath);
  /** @type {jest.Framework} */
  const framework = exported.default || exported;
  const loaded = /** @type {NodeJS.Module} */ (require.cache[require.resolve(frameworkPath)]);
  loaded.exports = async (/** @type {jest.FrameworkArguments} */ ...args) => {
    const [, config, environment, runtime, file] = args;
    const startedOthers = watchSubprocesses();
    const label = config.displayName || "";
    const project = typeof label === "string" ? label : label.name;
    const tests = follow({ file, project, environment, runtime, onStart: () => begun.add(file) });
    begun.delete(file);
    try {
      const run = () => framework(...args);
      const result = await (server ? server.observe(environment, run) : run());
      tests.reconcile(result);
      return result;
    } finally {
      const sources = runtime.fileCache ? runtime.fileCache.strings : runtime._cacheFS;
      const paths = sources instanceof Map ? [...sources.keys()] : Object.keys(sources || {});
      if (paths.length > 0) emitLoaded(file, paths, !startedOthers());
    }
  };
}

/**
 * Every package of jest has nearly its version, but only the one that started has exactly that.
 * @type {() => Record<string, string> | undefined}
 */
function version() {
  let folder = fs.realpathSync(process.argv[1] || "");
  while (folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
    const manifest = path.join(folder, "package.json");
    if (!fs.existsSync(manifest)) continue;
    const { name, version } = JSON.parse(fs.readFileSync(manifest, "utf8"));
    return { [name === "jest-cli" ? "jest" : name]: version };
  }
}

module.exports = class Reporter {
  /** @param {jest.GlobalConfig} globalConfig */
  constructor(globalConfig) {
    if (process.env.REDGREEN_SERVE) {
      this.server = new (require("./server.cjs").Server)(globalConfig);
    }
    // The tests must not see it: they may run redgreen themselves.
    delete process.env.REDGREEN_SERVE;
    // As in jest's workers. A command-line program under test would take our options for its own.
    process.argv.length = 2;
    emit({ event: "begin", tools: { ...version(), node: process.versions.node } });
  }

  /** @type {(test: jest.TestFile) => void} */
  onTestStart(test) {
    hookInto(test.context.config.testRunner, this.server);
    if (!this.server) return;
    this.server.tests.push(test);
    throw new Error("This file is run on request.");
  }

  /** @type {jest.OnResult} */
  onTestResult({ path: file }, { testExecError, failureMessage }) {
    if (!testExecError || (this.server && this.server.isGathering)) return;
    const error = describeError(testExecError);
    if (!error.message) error.message = error.stack || failureMessage || "";
    if (/must contain at least one test/.test(error.message)) return;
    emit({ event: begun.has(file) ? "stray" : "problem", file, error });
  }

  /** @type {() => Promise<void> | undefined} */
  onRunComplete() {
    if (this.server) return this.server.serve((test, result) => this.onTestResult(test, result));
    emit({ event: "end" });
  }
};
