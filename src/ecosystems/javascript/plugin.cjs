// What every runner's plug-in shares: it picks the planned tests, and reports as things happen.
// It lies beside plan.json in the scratch folder. See events.ts for both formats.
const fs = require("fs");
const path = require("path");
const url = require("url");

/** @import { CaseEvent, Plan, PlannedTest, ThrownError } from "./events.ts" */
/** @import { PlannedFile, PluginEvent, Properties, TestFacts } from "./plugin_types.ts" */

// Tests may replace any of these.
const { openSync, writeSync } = fs;
const { stringify } = JSON;

const JOINT = " › ";
const LONGEST_TEXT = 8000;

/** @type {Plan} */
const plan = JSON.parse(fs.readFileSync(path.join(__dirname, "plan.json"), "utf8"));
const log = openSync(path.join(__dirname, "events.jsonl"), "a");

/**
 * They hear of each change to a case.
 * @type {((event: CaseEvent) => void)[]}
 */
const listeners = [];

/**
 * Writes at once, so that no crash loses it.
 * @type {(event: PluginEvent) => void}
 */
function emit(event) {
  writeSync(log, `${stringify(event)}\n`);
  if (event.event === "case") listeners.forEach((listener) => listener(event));
}

/**
 * Anything that was thrown, as plain data.
 * @type {(thrown: unknown) => ThrownError}
 */
function describeError(thrown) {
  const error = thrown !== null && typeof thrown === "object"
    ? /** @type {Properties} */ (thrown)
    : { message: String(thrown) };
  /** @type {(value: unknown) => string} */
  const text = (value) => typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "";
  const stack = typeof error.stack === "string" ? error.stack : "";
  return {
    name: text(error.name),
    message: text(error.message),
    stack: text(stack.slice(Math.max(0, stack.search(/^\s+at /m)))),
    assertion: error.code === "ERR_ASSERTION" ||
      Boolean(error.matcherResult || error.matcherName) ||
      ("actual" in error && "expected" in error && error.actual !== "undefined"),
  };
}

/**
 * The lines of `file` that a stack goes through, innermost first.
 * @type {(stack: string | undefined, file: string) => number[]}
 */
function linesIn(stack, file) {
  const spellings = [file, file.replace(/\\/g, "/"), url.pathToFileURL(file).href];
  return String(stack).split("\n").flatMap((frame) => {
    const place = /^\s*at .*?:(\d+):\d+\)?$/.exec(frame);
    return place && spellings.some((each) => frame.includes(`${each}:`)) ? [Number(place[1])] : [];
  });
}

/**
 * The lines of `file` that led to the caller.
 * @type {(file: string) => number[]}
 */
function callerLines(file) {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 50;
  const { stack } = new Error();
  Error.stackTraceLimit = limit;
  return linesIn(stack, file);
}

/** @type {(file: string) => PlannedFile | undefined} */
function plannedFor(file) {
  return plan.files[path.resolve(file)];
}

/** @type {(definition: { pattern: string }, test: { titles: string[] }) => boolean} */
function isNamedBy({ pattern }, { titles }) {
  return new RegExp(pattern, "s").test(titles.join(JOINT));
}

/** @type {(definition: PlannedTest, test: TestFacts) => boolean} */
function liesIn({ firstLine, lastLine }, { lines }) {
  return lines.some((line) => firstLine <= line && line <= lastLine);
}

/**
 * Of all the tests of a file, each `{ titles, lines }`, those that are to run. A name can fit
 * several definitions and a line can be off, so a match of both is preferred to one of either.
 * @type {<T extends TestFacts>(file: string, tests: T[]) => T[]}
 */
function select(file, tests) {
  const planned = plannedFor(file);
  if (!planned) return [];
  if (planned.cases) return tests.filter((test) => isPlannedCase(planned, test));
  if (!planned.tests) return tests;
  const chosen = new Set(planned.tests.flatMap((definition) => {
    const named = tests.filter((test) => isNamedBy(definition, test));
    /** @type {(test: TestFacts) => boolean} */
    const inside = (test) => liesIn(definition, test);
    return [named.filter(inside), named, tests.filter(inside)].find((some) => some.length > 0) ||
      [];
  }));
  return tests.filter((test) => chosen.has(test));
}

/** @type {(planned: PlannedFile, test: TestFacts) => boolean} */
function isPlannedCase({ cases = [] }, { titles, lines }) {
  const name = titles.join(JOINT);
  return cases.some((each) => each.name === name && (!each.line || lines.includes(each.line)));
}

/**
 * For runners that make tests known one at a time, and subtests only as they run: whether a test
 * is planned, lies within one that is, or may hold one.
 * @type {(file: string, test: TestFacts) => boolean}
 */
function admits(file, test) {
  const planned = plannedFor(file);
  if (!planned) return false;
  const name = test.titles.join(JOINT);
  if (planned.cases) {
    return isPlannedCase(planned, test) ||
      planned.cases.some((each) =>
        each.name.startsWith(name + JOINT) || name.startsWith(each.name + JOINT)
      );
  }
  return !planned.tests || planned.tests.some((definition) => {
    const isWithin = test.titles.some((_, index) =>
      isNamedBy(definition, { titles: test.titles.slice(0, index + 1) })
    );
    // Only `@std/testing/bdd` puts groups around a test without leaving a trace in its stack.
    const mayHold = test.bdd && definition.pattern.startsWith("^(?:");
    return mayHold || liesIn(definition, test) || (isWithin && test.lines.length === 0) ||
      definition.groups.some((pattern) => isNamedBy({ pattern }, test));
  });
}

/**
 * Returns a function that says whether a process or a thread has been started since.
 * @type {() => () => boolean}
 */
function watchSubprocesses() {
  const children = require("child_process");
  const counters =
    /** @type {Record<symbol, { started: number }>} */ (/** @type {unknown} */ (children));
  const threads = require("worker_threads");
  const key = Symbol.for("redgreen.subprocesses");
  const counter = counters[key] || { started: 0 };
  if (!counters[key]) {
    counters[key] = counter;
    /** @type {<F extends Function>(original: F) => F} */
    const counting = (original) =>
      new Proxy(original, {
        apply: (...call) => (counter.started++, Reflect.apply(...call)),
        construct: (...call) => (counter.started++, Reflect.construct(...call)),
      });
    const prototype =
      /** @type {{ spawn: Function }} */ (/** @type {unknown} */ (children.ChildProcess.prototype));
    prototype.spawn = counting(prototype.spawn);
    threads.Worker = counting(threads.Worker);
    children.spawnSync = counting(children.spawnSync);
    children.execSync = counting(children.execSync);
    children.execFileSync = counting(children.execFileSync);
    require("module").syncBuiltinESMExports();
  }
  const before = counter.started;
  return () => counter.started > before;
}

/**
 * Reports the modules that a test file loaded, as paths or URLs.
 * @type {(file: string | undefined, modules: string[], complete: boolean) => void}
 */
function emitLoaded(file, modules, complete) {
  const paths = modules.map((each) => each.startsWith("file:") ? url.fileURLToPath(each) : each)
    .filter((each) => path.isAbsolute(each));
  emit({ event: "loaded", file, paths: [...new Set(paths)], complete });
}

/**
 * Every script that this thread has compiled, for runners that keep no list of their own. Node
 * answers at once; Deno fills the list later, and only `onKnown` tells when.
 * @type {(onKnown?: (scripts: string[]) => void) => string[]}
 */
function compiledScripts(onKnown = () => {}) {
  const session = new (require("inspector").Session)();
  /** @type {string[]} */
  const scripts = [];
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => scripts.push(params.url));
  session.post("Debugger.enable", () => {
    session.disconnect();
    onKnown(scripts);
  });
  return scripts;
}

module.exports = {
  admits,
  callerLines,
  compiledScripts,
  describeError,
  emit,
  emitLoaded,
  linesIn,
  listeners,
  plan,
  select,
  watchSubprocesses,
};
