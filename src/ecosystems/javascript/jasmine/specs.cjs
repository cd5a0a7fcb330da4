// Picks and reports Jasmine's specs. Jasmine loads it with `--require`.
const path = require("path");
const plugin = require("./plugin.cjs");

/** @import { ThrownError } from "../events.ts" */
/** @import { Opaque, Status, TestFacts } from "../plugin_types.ts" */
/** @import { Expectation, Item, Jasmine, Result } from "./jasmine_types.ts" */
/** @typedef {TestFacts & { file: string, id: string, suites: string[] }} Spec */

const { describeError, emit, plan } = plugin;
const hasSpawned = plugin.watchSubprocesses();
/** @type {Jasmine} */
const running = Object.values(require.cache).map((loaded) => loaded?.exports)
  .find((exported) => typeof exported === "function" && exported.prototype?.loadSpecs).prototype;

/** @type {Map<string, number[]>} */
const linesOf = new Map();
/** @type {Map<string, Spec>} */
const chosen = new Map();
/** @type {Set<string>} */
const unloadable = new Set();
/** The specs that a failed `beforeAll` kept from running. Its error comes when their suite ends. */
const blocked = new Set();
/** @type {Set<string>} */
const placeholders = new Set();
/** @type {(title: string) => Item} */
const xit = Reflect.get(globalThis, "xit");
let file = "";

/** @type {(names: string[], call: (original: Opaque, ...args: unknown[]) => unknown) => void} */
function intercept(names, call) {
  for (const name of names) {
    const original = Reflect.get(globalThis, name);
    Reflect.set(globalThis, name, call.bind(undefined, original));
  }
}

intercept(["it", "xit", "fit"], (register, title, body, ...rest) => {
  const spec =
    /** @type {Item} */ (register(title, body && plan.listOnly ? () => {} : body, ...rest));
  linesOf.set(spec.id, plugin.callerLines(file));
  return spec;
});

intercept(["describe", "xdescribe", "fdescribe"], (register, title, body) => {
  /** @type {(this: unknown) => unknown} */
  function guarded() {
    // Pruning can leave a suite empty, which Jasmine refuses.
    placeholders.add(xit("placeholder").id);
    try {
      return /** @type {Opaque} */ (body).call(this);
    } catch (thrown) {
      // Jasmine would only say so after the specs have run, as it does for a failed `afterAll`.
      reportUnloadable(thrown);
    }
  }
  return register(title, guarded);
});

if (plan.listOnly) intercept(["beforeAll", "beforeEach", "afterEach", "afterAll"], () => {});

/** @type {(thrown: unknown) => void} */
function reportUnloadable(thrown) {
  unloadable.add(file);
  emit({ event: "problem", file, error: describeError(thrown) });
}

/** @type {(item: Item, above: Item[]) => Spec[]} */
function specsIn(item, above) {
  const { id, children } = item;
  if (children) return children.flatMap((child) => specsIn(child, [...above, item]));
  if (placeholders.has(id)) return [];
  const titles = [...above, item].map(({ description }) => description);
  return [{ file, id, titles, lines: linesOf.get(id) ?? [], suites: above.map(({ id }) => id) }];
}

const { loadSpecs } = running;
running.loadSpecs = loadChosen;

/** @type {(this: Jasmine) => Promise<void>} */
async function loadChosen() {
  // A spec may run a Jasmine of its own.
  running.loadSpecs = loadSpecs;
  const { env, specFiles } = this;
  emit({ event: "begin", tools: { jasmine: this.coreVersion(), node: process.versions.node } });
  for (
    file of plan.discovers ? specFiles.map((each) => path.resolve(each)) : Object.keys(plan.files)
  ) {
    const known = env.topSuite().children?.length;
    this.specFiles = [file];
    try {
      await loadSpecs.call(this);
    } catch (thrown) {
      reportUnloadable(thrown);
    }
    const added = env.topSuite().children?.slice(known).flatMap((item) => specsIn(item, [])) ?? [];
    for (const spec of unloadable.has(file) ? [] : plugin.select(file, added)) {
      chosen.set(spec.id, spec);
      emit({ event: "case", ...spec, status: "listed" });
    }
  }
  env.configure({ random: false, stopOnSpecFailure: plan.failFast });
  if (!plan.discovers) {
    env.configure({ specFilter: (/** @type {Item} */ { id }) => chosen.has(id) });
  }
  env.addReporter(reporter);
}

/** @type {(failure: Expectation) => ThrownError} */
function errorOf({ matcherName, message, stack }) {
  const [, name = "", text = message] = /^(\w*Error)(?: \[\w+\])?: (.*)$/s.exec(message) ?? [];
  const assertion = Boolean(matcherName) || /^(Failed\b|Spec has no expectations)/.test(message);
  return { ...describeError({ name, message: text, stack }), assertion };
}

/** @type {(id: string, status: Status, failure?: Expectation, durationMs?: number) => void} */
function report(id, status, failure, durationMs) {
  const { file } = chosen.get(id) ?? {};
  const error = failure && errorOf(failure);
  if (file) emit({ event: "case", file, id, status, error, durationMs });
}

/** @type {(failure: Expectation | undefined, suite?: string) => void} */
function reportOutsideSpecs(failure, suite) {
  if (!failure) return;
  const blamed = [...blocked].filter((id) => !suite || chosen.get(id)?.suites.includes(suite));
  for (const id of blamed) report(id, "failed", failure), blocked.delete(id);
  if (blamed.length === 0) emit({ event: "stray", error: errorOf(failure) });
}

/** @type {Record<string, (result: Result) => void>} */
const reporter = {
  specStarted: ({ id }) => report(id, "started"),

  specDone({ id, status, duration, failedExpectations: [failure] }) {
    if (failure?.message.startsWith("Not run because a beforeAll")) blocked.add(id);
    else {report(
        id,
        status === "passed" || status === "failed" ? status : "skipped",
        failure,
        duration,
      );}
  },

  suiteDone: ({ id, failedExpectations: [failure] }) => reportOutsideSpecs(failure, id),

  jasmineDone({ failedExpectations: [failure] }) {
    reportOutsideSpecs(failure);
    plugin.emitLoaded(undefined, plugin.compiledScripts(), !hasSpawned());
    emit({ event: "end" });
  },
};
