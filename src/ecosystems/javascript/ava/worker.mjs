// Picks and reports the tests of one file. Node imports it into each of AVA's workers.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { MessagePort } from "node:worker_threads";
import plugin from "./plugin.cjs";

/** @import { ThrownError } from "../events.ts" */
/** @import { Opaque, Status, TestFacts } from "../plugin_types.ts" */
/** @import { AssertionError, Change, Runner, Task } from "./ava_types.ts" */

const { describeError, emit, plan } = plugin;
const require = createRequire(`${process.cwd()}/`);
const folder = require.resolve("ava").replace(/([\\/]entrypoints)?[\\/][^\\/]+$/, "");
const { version, type } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const hasSpawned = plugin.watchSubprocesses();

/** @type {TestFacts[]} */
const declared = [];
/**
 * By title, which AVA keeps unique.
 * @type {Map<string, Status>}
 */
const chosen = new Map();
/**
 * Those of them that AVA has not said it will run.
 * @type {Set<string>}
 */
const unselected = new Set();
let file = "";
let hasStarted = false;

/**
 * A hook can fail after its test has. The first failure stands.
 * @type {(title: string, status: Status, error?: ThrownError) => void}
 */
function report(title, status, error) {
  if (!/^(listed|started)$/.test(chosen.get(title) ?? "")) return;
  chosen.set(title, status);
  emit({ event: "case", file, id: title, status, error });
}

/** @type {(error: AssertionError) => ThrownError} */
function errorOf(error) {
  const { message, assertion, savedError, actualStack } = error;
  const cause = error.cause ?? (!assertion && savedError || undefined);
  const thrown = cause === undefined ? undefined : describeError(cause);
  if (thrown && !assertion) return thrown;
  const details = (error.formattedDetails ?? error.values ?? []).map(({ label, formatted }) =>
    `${label}\n${formatted}`
  );
  const text = thrown ? `${assertion}: ${thrown.message}` : [message, ...details].join("\n");
  const stack = thrown?.stack || actualStack || error.assertionStack || savedError?.stack;
  return { ...describeError({ message: text, stack }), assertion: Boolean(assertion) };
}

/** @type {(runner: Runner) => void} */
function follow(runner) {
  const { emit: announce, on, start, runTest, runSingle } = runner;

  // The worker listens as soon as it has a runner, and before it loads the file.
  runner.on = function (...args) {
    if (!file) emit({ event: "begin", tools: { ava: version, node: process.versions.node } });
    file = this.file;
    return on.apply(this, args);
  };

  runner.emit = function (event, change) {
    if (change?.type === "declared-test") {
      declared.push({ titles: [change.title], lines: plugin.callerLines(file) });
    } else if (change?.type === "selected-test" && !change.skip && !change.todo) {
      unselected.delete(change.title);
    } else if (event === "finish") {
      plugin.emitLoaded(file, plugin.compiledScripts(), !hasSpawned());
      emit({ event: "end" });
    }
    return announce.call(this, event, change);
  };

  runner.start = function () {
    hasStarted = true;
    for (const test of plugin.select(file, declared)) {
      const id = test.titles.join();
      chosen.set(id, "listed");
      unselected.add(id);
      emit({ event: "case", file, id, ...test, status: "listed" });
    }
    for (const kind of /** @type {const} */ (["serial", "concurrent"])) {
      this.tasks[kind] = this.tasks[kind].filter(({ title }) => chosen.has(title));
    }
    // It says at once which tests it is going to run.
    const running = start.call(this);
    for (const title of unselected) report(title, "skipped");
    return running;
  };

  runner.runTest = async function (task, context) {
    report(task.title, "started");
    const isOk = await runTest.call(this, task, context);
    if (isOk) report(task.title, task.metadata.failing ? "xfailed" : "passed");
    return isOk;
  };

  runner.runSingle = async function (runnable) {
    if (plan.listOnly) return { ...runnable, passed: true };
    const result = await runSingle.call(this, runnable);
    if (!result.error || result.passed) return result;
    const [blamed, error] = [blamedFor(runnable), errorOf(result.error)];
    for (const title of blamed) {
      report(title, runnable.metadata.failing ? "xpassed" : "failed", error);
    }
    if (blamed.length === 0) emit({ event: "stray", file, error });
    return result;
  };
}

const runnerPath = join(folder, "lib", "runner.js");
if (type === "module") {
  follow((await import(pathToFileURL(runnerPath).href)).default.prototype);
} else {
  // Before version 4, it cannot be loaded until the worker has its options.
  const load = require.extensions[".js"];
  require.extensions[".js"] = (module, path) => {
    load(module, path);
    if (path === runnerPath) follow(module.exports.prototype);
  };
}

/** @type {(runnable: Task) => string[]} */
function blamedFor({ title, metadata: { type } }) {
  if (type === "test") return [title];
  const titles = [...chosen.keys()];
  if (type === "before") return titles;
  // The longest, as one title can be the end of another.
  return titles.filter((each) => type.endsWith("Each") && title.endsWith(` for ${each}`))
    .sort((a, b) => b.length - a.length).slice(0, 1);
}

// What no test is blamed for shows only in the worker's messages, from a thread or a process.
for (
  const [channel, method]
    of /** @type {const} */ ([[MessagePort.prototype, "postMessage"], [process, "send"]])
) {
  /** @type {Opaque | undefined} */
  const send = Reflect.get(channel, method);
  if (!send) continue;
  Reflect.set(
    channel,
    method,
    /** @this {unknown} */ function (/** @type {{ ava?: Change }[]} */ ...args) {
      const { type = "", err } = args[0]?.ava ?? {};
      if (/^(uncaught-exception|unhandled-rejection)$/.test(type)) {
        emit({ event: hasStarted ? "stray" : "problem", file, error: describeError(err) });
        if (!hasStarted) emit({ event: "end" });
      }
      return send.apply(this, args);
    },
  );
}
