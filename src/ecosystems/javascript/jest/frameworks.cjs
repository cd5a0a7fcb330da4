// Picks and reports the tests of one file, under jest-circus or the older jest-jasmine2.
const { describeError, emit, linesIn, plan, select } = require("./plugin.cjs");

/** @import { CaseFacts, Status, TestFacts } from "../plugin_types.ts" */
/** @import * as jest from "./jest_types.ts" */
/** @typedef {TestFacts & { id: string, project: string, began?: number, outcome?: Status }} Known */
/** @typedef {{ file: string, project: string, onStart: () => void }} Origin */

const { now } = Date;
let runs = 0;

/** The tests of one run of one file, each under the framework's own object. */
class Tests {
  /** @param {Origin} origin */
  constructor({ file, project, onStart }) {
    this.file = file;
    this.project = project;
    this.onStart = onStart;
    this.run = ++runs;
    /** @type {Map<unknown, Known>} */
    this.known = new Map();
    /** @type {Set<Known>} */
    this.chosen = new Set();
    this.hasFailed = false;
  }

  /** @type {(key: unknown, titles: string[], stack?: string) => void} */
  add(key, titles, stack) {
    const id = `${this.run}/${this.known.size}`;
    this.known.set(key, { id, titles, lines: linesIn(stack, this.file), project: this.project });
  }

  /** @type {() => void} */
  choose() {
    this.chosen = new Set(select(this.file, [...this.known.values()]));
    for (const test of this.chosen) this.emit(test, { ...test, status: "listed" });
  }

  /**
   * The test under this key, if it is to run.
   * @type {(key: unknown) => Known | undefined}
   */
  toRun(key) {
    const test = this.known.get(key);
    const isStopped = plan.listOnly || (plan.failFast && this.hasFailed);
    return test && this.chosen.has(test) && !isStopped ? test : undefined;
  }

  /** @type {(key: unknown) => void} */
  start(key) {
    const test = this.toRun(key);
    if (!test) return;
    this.onStart();
    test.began = now();
    this.emit(test, { status: "started" });
  }

  /** @type {(key: unknown) => void} */
  skip(key) {
    const test = this.known.get(key);
    if (plan.discovers && test && this.chosen.has(test)) this.emit(test, { status: "skipped" });
    else this.finish(key, "skipped");
  }

  /** @type {(key: unknown, status: Status, error?: unknown) => void} */
  finish(key, status, error) {
    const test = this.toRun(key);
    if (!test) return;
    test.outcome = status;
    const durationMs = test.began && now() - test.began;
    this.emit(test, {
      status,
      error: error === undefined ? error : describeError(error),
      durationMs,
    });
  }

  /**
   * jest has the last word. Up to version 26, an `afterAll` that throws fails tests afterwards.
   * @type {(result: jest.FrameworkResult) => void}
   */
  reconcile({ testResults }) {
    for (const { ancestorTitles, title, status, failureMessages } of testResults) {
      if (status !== "failed") continue;
      const name = [...ancestorTitles, title].join("\0");
      const namesakes = [...this.chosen].filter(({ titles }) => titles.join("\0") === name);
      if (!namesakes.every(({ outcome }) => outcome === "passed")) continue;
      for (const test of namesakes) {
        this.emit(test, { status, error: describeError(failureMessages[0]) });
      }
    }
  }

  /** @type {(test: Known, facts: CaseFacts) => void} */
  emit({ id }, facts) {
    emit({ event: "case", file: this.file, id, ...facts });
  }
}

/**
 * Even with `--ci`, jest rewrites a snapshot file that holds an entry which no test used.
 * @type {(global: jest.Environment["global"]) => void}
 */
function keepSnapshots(global) {
  const matchers =
    /** @type {jest.Matchers | undefined} */ (global[Symbol.for("$$jest-matchers-object")]);
  const snapshotState = matchers && matchers.state.snapshotState;
  if (snapshotState) snapshotState.save = () => ({ deleted: false, saved: false });
}

/** @type {(tests: Tests, environment: jest.Environment) => void} */
function followCircus(tests, environment) {
  const passOn = environment.handleTestEvent;
  /** @type {(block: jest.CircusBlock, titles: string[]) => void} */
  const register = (block, titles) => {
    if (plan.discovers) block.hooks = [];
    for (
      const child of [
        ...block.children,
        ...block.tests && block.type === undefined ? block.tests : [],
      ]
    ) {
      if (child.children) register(child, [...titles, child.name]);
      else tests.add(child, [...titles, child.name], child.asyncError && child.asyncError.stack);
    }
  };
  /** @type {(test: jest.CircusTest) => void} */
  const skipUnwanted = (test) => {
    // Left with nothing to do, a test shows whether jest would run it.
    if (plan.discovers) test.fn = () => {};
    else if (!tests.toRun(test)) test.mode = "skip";
  };
  environment.handleTestEvent = (event, state) => {
    const { name, test } = event;
    if (name === "run_start") {
      keepSnapshots(environment.global);
      register(state.rootDescribeBlock, []);
      tests.choose();
      for (const key of tests.known.keys()) skipUnwanted(/** @type {jest.CircusTest} */ (key));
    } else if (name === "test_start") {
      skipUnwanted(test);
      tests.start(test);
    } else if (name === "test_skip" || name === "test_todo") {
      tests.skip(test);
    } else if (name === "test_done") {
      finishCircusTest(tests, test, environment.global);
    }
    return passOn && passOn.call(environment, event, state);
  };
}

/** @type {(tests: Tests, test: jest.CircusTest, global: jest.Environment["global"]) => void} */
function finishCircusTest(tests, test, global) {
  const [first] = test.errors;
  const [thrown, whereRegistered] = Array.isArray(first) ? first : [first];
  const error = first === undefined ? first : thrown || whereRegistered || "failed";
  /** @type {[Status, Status]} */
  const outcomes = test.failing
    ? ["xfailed", "xpassed"]
    : [test.invocations > 1 ? "flaky" : "passed", "failed"];
  tests.finish(test, outcomes[error === undefined ? 0 : 1], error);
  const retries = Number(global[Symbol.for("RETRY_TIMES")]) || 0;
  if (error !== undefined && test.invocations > retries) tests.hasFailed = true;
}

/** @type {(tests: Tests, env: jest.JasmineEnv, global: jest.Environment["global"]) => void} */
function followJasmine(tests, env, global) {
  const { execute } = env;
  /** @type {(suite: jest.JasmineSuite, titles: string[]) => void} */
  const register = (suite, titles) => {
    for (const child of suite.children) {
      if (child.children) {
        register(child, [...titles, child.description]);
        continue;
      }
      tests.add(child.id, [...titles, child.description], child.initError && child.initError.stack);
      specs.push(child);
    }
  };
  /** @type {jest.JasmineSpec[]} */
  const specs = [];
  env.execute = function (...args) {
    keepSnapshots(global);
    register(env.topSuite(), []);
    tests.choose();
    for (const spec of specs) if (!tests.toRun(spec.id)) spec.disable();
    return execute.apply(this, args);
  };
  env.addReporter({
    specStarted: ({ id }) => tests.start(id),
    specDone({ id, status, failedExpectations: [failure] }) {
      const error = failure && (failure.error || failure);
      tests.finish(id, status === "passed" || status === "failed" ? status : "skipped", error);
    },
  });
}

/**
 * Call before the framework starts on a file.
 * @type {(context: Origin & { environment: jest.Environment, runtime: jest.Runtime }) => Tests}
 */
function follow(context) {
  const { file, environment, runtime } = context;
  const tests = new Tests(context);
  followCircus(tests, environment);
  // Jasmine exists only once the framework is about to load the test file.
  const { requireModule } = runtime;
  runtime.requireModule = function (...args) {
    const { jasmine } = environment.global;
    const isTestFile = args[0] === file && !args[1];
    if (isTestFile && jasmine && jasmine.getEnv) {
      followJasmine(tests, jasmine.getEnv(), environment.global);
    }
    return requireModule.apply(this, args);
  };
  return tests;
}

module.exports = { follow };
