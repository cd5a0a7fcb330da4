// Keeps jest alive, and runs one test file on each request. jest itself gives each run new globals
// and new modules, so only Node's own modules and timers can carry anything over.
const process = require("process");
const { setImmediate } = require("timers");
const vm = require("vm");
const { emit, watchSubprocesses } = require("./plugin.cjs");
const { enterTemporaryFolder, holdsMutatedCode, Reach, reloadPlan, serve, signal } = require(
  "./serving.cjs",
);
const { Traces } = require("./traces.cjs");

/** @import * as jest from "./jest_types.ts" */

/** jest never frees all of a test file's memory. */
const LARGEST_HEAP = 768 * 1024 * 1024;

const UNINTERRUPTED = { isInterrupted: () => false, isWatchMode: () => false, on() {} };

/**
 * jest compiles its own framework and every library again for each run, which takes a third of the
 * time. A script is compiled once, and gives a new function in each context.
 * @type {() => void}
 */
function shareCompiledCode() {
  // With ES modules on, each function is tied to its own run's loader.
  if (vm.SourceTextModule) return;
  const { compileFunction } = vm;
  /** @type {Map<string, { source: string, opening: string, script: import("vm").Script }>} */
  const scripts = new Map();
  vm.compileFunction = (source, parameters = [], options = {}) => {
    const { filename = "", parsingContext } = options;
    if (!parsingContext || !filename.includes("node_modules") || source.startsWith("#!")) {
      return compileFunction(source, parameters, options);
    }
    const opening = `(function (${parameters.join(", ")}) {`;
    let known = scripts.get(filename);
    if (!known || known.source !== source || known.opening !== opening) {
      const settings = { filename, columnOffset: -opening.length };
      known = { source, opening, script: new vm.Script(`${opening}${source}\n})`, settings) };
      scripts.set(filename, known);
    }
    return known.script.runInContext(parsingContext);
  };
}

class Server {
  /** @param {jest.GlobalConfig} globalConfig */
  constructor(globalConfig) {
    this.globalConfig = globalConfig;
    shareCompiledCode();
    this.reach = new Reach();
    /**
     * jest's first pass over the files only gathers these.
     * @type {jest.TestFile[]}
     */
    this.tests = [];
    this.isGathering = true;
    /** @type {(path: string) => boolean} */
    const isCache = (path) =>
      this.tests.some(({ context }) => path.startsWith(context.config.cacheDirectory));
    this.traces = new Traces(isCache);
    this.startedOthers = () => false;
  }

  /**
   * Runs a test file, without the set-up and the transformers' start, which are jest's own.
   * @type {<T>(environment: jest.Environment, run: () => Promise<T>) => Promise<T>}
   */
  async observe(environment, run) {
    // `setupFiles` have run by now.
    this.missedHits = holdsMutatedCode(environment.global);
    this.reach.installIn(environment.global);
    this.traces.mark(environment.global);
    this.startedOthers = watchSubprocesses();
    try {
      return await run();
    } finally {
      await this.traces.letHandlesClose();
      this.residue = this.residue || this.traces.find();
    }
  }

  /** @type {(test: jest.TestFile, onResult: jest.OnResult) => Promise<void>} */
  async runFile(test, onResult) {
    const exported = require(test.context.config.runner);
    /** @type {jest.Runner} */
    const runner = new (exported.default || exported)(this.globalConfig, {});
    /** @type {(test: jest.TestFile, error: unknown) => void} */
    const onFailure = (_, error) => onResult(test, { testExecError: error });
    if (runner.supportsEventEmitters) {
      runner.on("test-file-success", ([, result]) => onResult(test, result));
      runner.on("test-file-failure", ([, error]) => onFailure(test, error));
      return runner.runTests([test], UNINTERRUPTED, { serial: true });
    }
    /** @type {(callback: Function) => (...args: unknown[]) => Promise<unknown>} */
    const done = (callback) => (...args) => Promise.resolve(callback(...args));
    const callbacks = [() => {}, onResult, onFailure].map(done);
    await runner.runTests([test], UNINTERRUPTED, ...callbacks, { serial: true });
  }

  /** @type {(onResult: jest.OnResult) => Promise<void> | undefined} */
  serve(onResult) {
    // A global setup runs once, and may build or start the code. jest goes on to its teardown.
    const configs = [this.globalConfig, ...this.tests.map(({ context }) => context.config)];
    if (configs.some(({ globalSetup }) => globalSetup)) return;
    let doubtful = false;
    this.isGathering = false;
    // Between tests, where jest's own handlers are off.
    for (const name of ["uncaughtException", "unhandledRejection"]) {
      process.on(name, () => doubtful = true);
    }
    enterTemporaryFolder();
    signal("ready");
    return serve(async ({ file }) => {
      reloadPlan();
      for (const test of this.tests.filter(({ path }) => path === file)) {
        await this.runFile(test, onResult);
      }
      await new Promise(setImmediate);
      if (holdsMutatedCode()) doubtful = true;
      emit({
        event: "served",
        hits: this.reach.take(),
        missedHits: this.missedHits,
        residue: this.residue,
        outreaching: this.traces.writes > 0 || this.startedOthers(),
        doubtful,
        spent: doubtful || process.memoryUsage().heapUsed > LARGEST_HEAP,
      });
      signal("served");
    });
  }
}

module.exports = { Server };
