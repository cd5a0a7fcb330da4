// Runs before each test file. Deno's TAP report gives the outcome of a test; this adds the rest:
// which tests to register, their lines, when each starts, their steps, and what could not load.
import { fileURLToPath } from "node:url";
import plugin from "./plugin.cjs";

/** @import { CaseFacts, TestFacts } from "../plugin_types.ts" */
/** @typedef {TestFacts & { id: string, holdsFailure?: boolean }} Test */
/** @typedef {(context: Deno.TestContext) => void | Promise<void>} Body */
/** @typedef {{ name?: string, fn?: Body, ignore?: boolean, repeats?: number }} Definition */
/** @typedef {(...args: unknown[]) => void} Register */
/** @typedef {(rows: unknown) => (title: string, ...rest: unknown[]) => void} Each */
/** @typedef {Register & { each?: Each, only?: Registrar, ignore?: Registrar }} Registrar */

const { admits, callerLines, compiledScripts, describeError, emit, emitLoaded } = plugin;

const file = fileURLToPath(Deno.mainModule);
/** @type {(id: string, facts: CaseFacts) => void} */
const report = (id, facts) => emit({ event: "case", file, id, ...facts });
let registered = 0;

/**
 * `@std/testing/bdd` makes a test of each outer `describe`, and a step of all that it holds.
 * @type {() => boolean}
 */
function isFromBdd() {
  return /testing\/.*(bdd|_test_suite)\.ts/.test(new Error().stack ?? "");
}

/**
 * Deno.test and `t.step` take a name, options and a function in several arrangements.
 * @type {(args: unknown[]) => Definition}
 */
function definitionOf(args) {
  /** @type {Definition} */
  const options = args.find((each) => typeof each === "object" && each !== null) ?? {};
  const fn = /** @type {Body | undefined} */ (args.find((each) => typeof each === "function")) ??
    options.fn;
  const name = typeof args[0] === "string" ? args[0] : options.name ?? fn?.name;
  return { ...options, name, fn };
}

/** @type {(register: Register) => Register} */
function registering(register) {
  return (...args) => {
    const definition = definitionOf(args);
    const body = definition.fn;
    if (!definition.name || typeof body !== "function") return register(...args);
    const bdd = isFromBdd();
    // The name that it gives to the group around a file's own hooks.
    const titles = bdd && definition.name === "global" ? [] : [definition.name];
    const test = { id: String(++registered), titles, lines: callerLines(file), bdd };
    if (titles.length > 0 && !admits(file, test)) return;
    // Left with nothing to do, a test shows in the report whether Deno would run it.
    const status = plugin.plan.discovers ? "skipped" : "listed";
    report(test.id, { ...test, name: definition.name, status });
    if (plugin.plan.discovers) return register({ ...definition, fn() {} });
    let attempts = 0;
    /** @type {Body} */
    const fn = (context) => {
      if (++attempts > 1 + (definition.repeats ?? 0)) report(test.id, { retried: true });
      return start(test, context, body);
    };
    register({ ...definition, fn });
  };
}

/**
 * The rows of `Deno.test.each` get their names only as they run.
 * @type {(each: Each) => Each}
 */
function registeringRows(each) {
  return (rows) => (title, ...rest) => {
    const lines = callerLines(file);
    const fn = /** @type {(...values: unknown[]) => void} */ (rest.pop());
    /** @type {(titles: string[]) => boolean} */
    const isPlanned = (titles) => admits(file, { titles, lines });
    if (!plugin.plan.files[file]?.cases && !isPlanned([title])) return;
    each(rows)(title, ...rest, (/** @type {unknown[]} */ ...values) => {
      const context = /** @type {Deno.TestContext} */ (values.pop());
      const test = { id: String(++registered), titles: [context.name], lines };
      const isRun = isPlanned(test.titles);
      report(test.id, { ...test, name: context.name, status: "listed", passedOver: !isRun });
      if (isRun && !plugin.plan.discovers) return start(test, context, (t) => fn(...values, t));
    });
  };
}

/** @type {(test: Test, context: Deno.TestContext, fn: Body) => void | Promise<void>} */
function start(test, context, fn) {
  const step = /** @type {(definition: Definition) => Promise<boolean>} */ (context.step);
  let steps = 0;
  context.step = (/** @type {unknown[]} */ ...args) =>
    runStep(test, `${test.id}/${++steps}`, step, definitionOf(args));
  // An attempt to exit leaves its status behind, for which Deno would fail the next test.
  if (!test.id.includes("/")) Deno.exitCode = 0;
  report(test.id, { status: "started" });
  return fn(context);
}

/** @type {(parent: Test, id: string, step: (definition: Definition) => Promise<boolean>, definition: Definition) => Promise<boolean>} */
async function runStep(parent, id, step, definition) {
  const { name, fn, ignore } = definition;
  if (!name || typeof fn !== "function") return await step(definition);
  const { bdd } = parent;
  /** @type {Test} */
  const test = { id, titles: [...parent.titles, name], lines: bdd ? [] : parent.lines, bdd };
  report(parent.id, { parent: true });
  if (!admits(file, test)) return true;
  report(id, { ...test, depth: bdd ? undefined : 1, status: ignore ? "skipped" : "listed" });
  let error;
  const began = Date.now();
  const passed = await step({
    ...definition,
    async fn(context) {
      try {
        await start(test, context, fn);
      } catch (thrown) {
        error = describeError(thrown);
        throw thrown;
      }
    },
  });
  if (ignore) return passed;
  // A step also fails for a step inside it, or for a leak.
  const isBlamed = error || (!passed && !test.holdsFailure);
  if (!passed) parent.holdsFailure = true;
  if (isBlamed) error ??= describeError("The step leaked a resource, or left a step running.");
  report(id, { status: isBlamed ? "failed" : "passed", error, durationMs: Date.now() - began });
  return passed;
}

/** @type {(original: Registrar) => Registrar} */
function wrapped(original) {
  const test = Object.assign(registering(original), original);
  if (original.each) test.each = registeringRows(original.each);
  if (original.only) test.only = wrapped(original.only);
  if (original.ignore) test.ignore = wrapped(original.ignore);
  return test;
}

Object.assign(Deno, { test: wrapped(/** @type {Registrar} */ (Deno.test)) });

let hasChildren = false;
globalThis.Worker = new Proxy(Worker, {
  construct: (...call) => (hasChildren = true, Reflect.construct(...call)),
});
Deno.Command = new Proxy(Deno.Command, {
  construct: (...call) => (hasChildren = true, Reflect.construct(...call)),
});
const startedOthers = plugin.watchSubprocesses();

for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    const { error, reason } = /** @type {Partial<ErrorEvent & PromiseRejectionEvent>} */ (event);
    emit({ event: "uncaught", file, error: describeError(error ?? reason) });
  });
}

addEventListener("unload", () => {
  try {
    compiledScripts((scripts) => emitLoaded(file, scripts, !hasChildren && !startedOthers()));
  } catch {
    // The permissions that the user chose do not allow the inspector.
  }
});

// The usual ten frames may not reach back to the test file.
Error.stackTraceLimit = 100;
emit({ event: "begin", tools: { deno: Deno.version.deno } });
// The TAP report leaves out why a file did not load. Deno will meet the same error again.
await import(Deno.mainModule).catch((error) =>
  emit({ event: "problem", file, error: describeError(error) })
);
