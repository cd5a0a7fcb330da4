// Picks and reports mocha's tests. Mocha loads it with `--require`.
const fs = require("fs");
const path = require("path");
const plugin = require("./plugin.cjs");

/** @import { Status, TestFacts } from "../plugin_types.ts" */
/** @import { Hook, Mocha as Instance, MochaModule, Runner, Suite, Test } from "./mocha_types.ts" */
/** @typedef {TestFacts & { file: string, id: string, status?: Status }} Known */

const { describeError, emit, plan } = plugin;
/** @type {Set<string>} */
const otherTestFiles = new Set(
  JSON.parse(fs.readFileSync(path.join(__dirname, "other_test_files.json"), "utf8")),
);

const loaded = /** @type {NodeJS.Module[]} */ (Object.values(require.cache));
/** The copy of mocha that is running, which need not be one that this file could find. */
const running =
  /** @type {NodeJS.Module} */ (loaded.find(({ exports }) =>
    typeof exports === "function" && exports.name === "Mocha" && exports.Runner
  ));
/** @type {MochaModule} */
const Mocha = running.exports;
const hasSpawned = plugin.watchSubprocesses();

/**
 * Every test that was registered, under mocha's own object and those of its retries.
 * @type {Map<Test, Known>}
 */
const known = new Map();
/** @type {Set<Known | undefined>} */
const chosen = new Set();
/** @type {Set<string | undefined>} */
const unloadable = new Set();
let isCutShort = false;

/**
 * A spec also names the other tests, which stay out, and set-up files, which go first.
 * @type {(mocha: Instance) => string[]}
 */
function filesToLoad(mocha) {
  emit({ event: "begin", tools: { mocha: versionOfMocha(), node: process.versions.node } });
  if (plan.discovers) return mocha.files.map((file) => path.resolve(file));
  const support = mocha.files.map((file) => path.resolve(file))
    .filter((file) => !plan.files[file] && !otherTestFiles.has(file));
  return [...new Set(support), ...Object.keys(plan.files)];
}

/** @type {() => string} */
function versionOfMocha() {
  const folder = running.filename.replace(/([\\/]lib)?[\\/][^\\/]*$/, "");
  return require(path.join(folder, "package.json")).version;
}

/**
 * After this no other file may load, as mocha would put its tests in a group left open.
 * @type {(file: string, thrown: unknown) => void}
 */
function reportUnloadable(file, thrown) {
  const planned = Object.keys(plan.files);
  for (const blocked of plan.files[file] ? [file] : planned) {
    unloadable.add(blocked);
    emit({ event: "problem", file: blocked, error: describeError(thrown) });
  }
  isCutShort = !unloadable.has(planned[planned.length - 1]);
}

const { loadFiles, loadFilesAsync } = Mocha.prototype;

/**
 * A test may run a mocha of its own, so only the first loading and the first run are ours.
 * @type {() => void}
 */
function leaveLoadingAlone() {
  Object.assign(Mocha.prototype, { loadFiles, loadFilesAsync });
}

Mocha.prototype.loadFilesAsync = async function (/** @type {unknown[]} */ ...args) {
  leaveLoadingAlone();
  try {
    for (const file of filesToLoad(this)) {
      this.files = [file];
      await loadFilesAsync.apply(this, args);
    }
  } catch (thrown) {
    reportUnloadable(this.files[0] || "", thrown);
  }
};

// Before version 7.1.
Mocha.prototype.loadFiles = function () {
  leaveLoadingAlone();
  try {
    for (const file of filesToLoad(this)) {
      this.files = [file];
      loadFiles.call(this);
    }
  } catch (thrown) {
    reportUnloadable(this.files[0] || "", thrown);
  }
};

const { addTest } = Mocha.Suite.prototype;
Mocha.Suite.prototype.addTest = function (/** @type {Test} */ test) {
  const suite = addTest.call(this, test);
  const file = path.resolve(test.file || "");
  const titles = test.titlePath();
  known.set(test, { file, id: String(known.size), titles, lines: plugin.callerLines(file) });
  return suite;
};

const { clone } = Mocha.Test.prototype;
Mocha.Test.prototype.clone = function () {
  const retry = clone.call(this);
  const facts = known.get(this);
  if (facts) known.set(retry, facts);
  return retry;
};

/** @type {(suite: Suite) => Test[]} */
function testsIn(suite) {
  return [...suite.tests, ...suite.suites.flatMap(testsIn)];
}

/**
 * By the start, mocha has taken out the tests that a `.only` hides.
 * @type {(runner: Runner) => (Known | undefined)[]}
 */
function selectedBy({ suite, _grep, _invert }) {
  return testsIn(suite)
    .filter((test) => !test.isPending() && _grep.test(test.fullTitle()) === !_invert)
    .map((test) => known.get(test));
}

/** @type {(runner: Runner) => void} */
function choose(runner) {
  const selected = plan.discovers ? new Set(selectedBy(runner)) : undefined;
  const all = [...known.values()].filter((facts) => !selected || selected.has(facts));
  for (const file of Object.keys(plan.files).filter((each) => !unloadable.has(each))) {
    for (const facts of plugin.select(file, all.filter((each) => each.file === file))) {
      chosen.add(facts);
      emit({ event: "case", ...facts, status: "listed" });
    }
  }
  /** @type {(suite: Suite) => void} */
  const narrow = (suite) => {
    suite.tests = suite.tests.filter((test) => chosen.has(known.get(test)) && !plan.listOnly);
    suite.suites.forEach(narrow);
  };
  narrow(runner.suite);
}

/**
 * A test can fail after it has passed, by a late error or in a hook. The failure stands.
 * @type {(test: Test, status: Status, thrown?: unknown) => void}
 */
function report(test, status, thrown) {
  const facts = known.get(test);
  if (!facts || !chosen.has(facts) || facts.status === "failed") return;
  facts.status = status;
  const error = status === "failed" ? describeError(thrown) : undefined;
  emit({ event: "case", file: facts.file, id: facts.id, status, error, durationMs: test.duration });
}

/** @type {(runnable: Test | Hook, thrown: unknown) => void} */
function reportFailure(runnable, thrown) {
  const blamed = blamedFor(runnable).filter((test) => chosen.has(known.get(test)));
  for (const test of blamed) report(test, "failed", thrown);
  if (blamed.length === 0) emit({ event: "stray", error: describeError(thrown) });
}

/** @type {(runnable: Test | Hook) => Test[]} */
function blamedFor(runnable) {
  if (runnable.type !== "hook") return [runnable];
  const title = runnable.originalTitle || runnable.title;
  if (title.startsWith('"before all"')) return testsIn(runnable.parent);
  return title.startsWith('"after all"') ? [] : [runnable.ctx.currentTest];
}

/**
 * After a failure in a hook, mocha gives up on the rest of the group: those get another run.
 * @type {(runner: Runner) => void}
 */
function reportEnd(runner) {
  plugin.emitLoaded(undefined, plugin.compiledScripts(), !hasSpawned());
  const gaveUp = runner.failures > 0 && !plan.failFast &&
    [...chosen].some((each) => each && !each.status);
  if (!isCutShort && !gaveUp) emit({ event: "end" });
}

const { run } = Mocha.Runner.prototype;
Mocha.Runner.prototype.run = function (/** @type {unknown[]} */ ...args) {
  Mocha.Runner.prototype.run = run;
  this.on("start", () => choose(this));
  this.on("test", (test) => report(test, "started"));
  this.on("pass", (test) => report(test, test.currentRetry() > 0 ? "flaky" : "passed"));
  this.on("pending", (test) => report(test, "skipped"));
  this.on("fail", reportFailure);
  this.on("end", () => reportEnd(this));
  return run.apply(this, args);
};
