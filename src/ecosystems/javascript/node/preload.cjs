// Picks and reports the tests of one file, in the process that `node --test` starts for it.
//
// A reporter would hear of a test only after a turn of the event loop, which an exit or an endless
// loop never grants. So this follows node:test's own `Test` objects, which async_hooks hands out.
const { createHook } = require("async_hooks");
const { isMainThread } = require("worker_threads");
const plugin = require("./plugin.cjs");

/** @import { CaseFacts, Status } from "../plugin_types.ts" */
/** @import { Failure, Test } from "./node_types.ts" */
/** @typedef {{ id: string, began?: number, isFinished?: boolean }} Progress */

const { describeError, emit, plan } = plugin;
const { now } = Date;
// The usual ten frames may not reach back to the test file.
Error.stackTraceLimit = 100;
const file = process.argv[1] ?? "";

/**
 * The tests that are to run, each under node:test's own object.
 * @type {Map<Test, Progress>}
 */
const chosen = new Map();
/**
 * The suites and tests around those.
 * @type {Set<Test>}
 */
const holders = new Set();
/**
 * What was thrown outside any test, and whether that was while the file loaded.
 * @type {Map<unknown, boolean>}
 */
const unclaimed = new Map();
let hasFailed = false;

/** @type {(chosenTest: Test) => Progress} */
function progressOf(chosenTest) {
  return /** @type {Progress} */ (chosen.get(chosenTest));
}

/** @type {(test: Test) => boolean} */
function isSuite(test) {
  return test.constructor.name === "Suite";
}

/**
 * Outermost first, without the root.
 * @type {(test: Test) => Test[]}
 */
function lineageOf(test) {
  return test.parent ? [...lineageOf(test.parent), test] : [];
}

/** @type {(test: Test) => void} */
function register(test) {
  const lineage = lineageOf(test);
  const depth = lineage.findIndex((each) => !isSuite(each)) + 1;
  const facts = { titles: lineage.map(({ name }) => name), lines: plugin.callerLines(file) };
  const isPlanned = plan.files[file]?.cases
    ? plugin.admits(file, facts)
    : depth < lineage.length || plugin.select(file, [facts]).length > 0;
  if (!isPlanned) return leaveOut(test);
  // Left with nothing to do, a test shows whether Node would run it.
  if (plan.discovers) test.fn = () => {};
  chosen.set(test, { id: String(chosen.size) });
  for (const holder of lineage.slice(0, -1)) {
    if (!holders.has(holder) && chosen.has(holder)) report(holder, { parent: true });
    holders.add(holder);
  }
  report(test, { ...facts, depth, status: "listed" });
}

/** @type {(test: Test) => void} */
function leaveOut(test) {
  test.fn = () => {};
  test.skipped = true;
}

/** @type {(test: Test, facts: CaseFacts) => void} */
function report(test, facts) {
  emit({ event: "case", file, id: progressOf(test).id, ...facts });
}

/** @type {(test: Test) => void} */
function start(test) {
  if (plan.failFast && hasFailed) return leaveOut(test);
  progressOf(test).began = now();
  report(test, { status: "started" });
}

/** @type {(test: Test) => void} */
function finish(test) {
  const state = progressOf(test);
  const hasBegun = state.began !== undefined;
  const failure = hasBegun ? ownFailureOf(test) : hookFailureAround(test);
  // It was cancelled for another test's fault, and gets a run of its own.
  if (state.isFinished || (!hasBegun && test.error && !failure)) return;
  state.isFinished = true;
  const status = statusOf(test, hasBegun, failure);
  const error = failure && describeError(thrownIn(failure));
  if (error) error.assertion ||= /^plan expected \d/.test(error.message);
  if (failure) unclaimed.delete(thrownIn(failure));
  hasFailed ||= status === "failed";
  report(test, { status, error, durationMs: state.began && now() - state.began });
}

/** @type {(test: Test, hasBegun: boolean, failure?: Failure) => Status} */
function statusOf(test, hasBegun, failure) {
  if (lineageOf(test).some(({ skipped, isTodo }) => skipped || isTodo)) return "skipped";
  if (test.expectFailure) return test.passed ? "xfailed" : "xpassed";
  if (failure) return "failed";
  return hasBegun && (test.passed || test.error) ? "passed" : "skipped";
}

/** @type {(test: Test) => Failure | undefined} */
function ownFailureOf({ error }) {
  return error && error.failureType !== "subtestsFailed" ? error : undefined;
}

/** @type {(test: Test) => Failure | undefined} */
function hookFailureAround(test) {
  return lineageOf(test).map(ownFailureOf).find((error) => error?.failureType === "hookFailed");
}

/** @type {(failure?: Failure) => unknown} */
function thrownIn(failure) {
  return failure?.code === "ERR_TEST_FAILURE" && "cause" in failure
    ? thrownIn(failure.cause)
    : failure;
}

/**
 * The root is one too: it holds the hooks that stand outside any group.
 * @type {(suite: Test) => void}
 */
function finishSuite(suite) {
  const failure = ownFailureOf(suite);
  const isInBody = failure?.failureType === "testCodeFailure";
  if (isInBody || failure?.failureType === "hookFailed") unclaimed.set(thrownIn(failure), isInBody);
}

/** @type {(error?: Error) => void} */
function noteUncaught(error) {
  // Said at once: node:test may throw it again, and then no `exit` event follows.
  if (/ModuleJob\.run|Module\._compile/.test(error?.stack ?? "")) {
    return emit({ event: "problem", file, error: describeError(error) });
  }
  unclaimed.set(error, ![...chosen.values()].some(({ isFinished }) => isFinished));
}

/** @type {(prototype: Test) => void} */
function follow(prototype) {
  const { createSubtest, run, runHook, postRun } = prototype;
  /** @type {Partial<Test> & ThisType<Test>} */
  const followed = {
    createSubtest(...args) {
      const test = createSubtest.apply(this, args);
      if (!isSuite(test)) register(test);
      return test;
    },
    run(...args) {
      if (chosen.has(this)) start(this);
      return run.apply(this, args);
    },
    runHook(...args) {
      const isNeedless = plan.discovers || (isSuite(this) && !holders.has(this));
      return isNeedless ? Promise.resolve() : runHook.apply(this, args);
    },
    // The original goes on to start the next test.
    postRun(...args) {
      if (chosen.has(this)) finish(this);
      else if (isSuite(this) || !this.parent) finishSuite(this);
      return postRun.apply(this, args);
    },
  };
  Object.assign(prototype, followed);
  // By now node:test listens too, so that listening changes nothing.
  process.on("unhandledRejection", (error) => unclaimed.set(error, false));
}

/** @type {(status: number, hasSpawned: () => boolean) => void} */
function reportEnd(status, hasSpawned) {
  for (const [thrown, isLoading] of unclaimed) {
    emit({ event: isLoading ? "problem" : "stray", file, error: describeError(thrown) });
  }
  plugin.emitLoaded(file, plugin.compiledScripts(), !hasSpawned());
  const isComplete = [...unclaimed.values()].includes(true) ||
    [...chosen.values()].every(({ isFinished }) => isFinished);
  emit({ event: "exit", file, status, isComplete });
}

if (isMainThread && Object.hasOwn(plan.files, file) && process.env.NODE_TEST_CONTEXT) {
  // What the tests start is no business of ours.
  process.env.NODE_OPTIONS = (process.env.NODE_OPTIONS ?? "")
    .replace(`--require ${JSON.stringify(__filename)}`, "").trim();
  emit({ event: "begin", tools: { node: process.versions.node } });
  const hook = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test" || !("createSubtest" in resource)) return;
      hook.disable();
      follow(Object.getPrototypeOf(resource));
    },
  }).enable();
  const hasSpawned = plugin.watchSubprocesses();
  process.on("uncaughtExceptionMonitor", noteUncaught);
  process.on("exit", (status) => reportEnd(status, hasSpawned));
} else if (isMainThread && plan.discovers && process.env.NODE_TEST_CONTEXT) {
  // Node found a file that nobody asked about.
  process.exit(0);
}
