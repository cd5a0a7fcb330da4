// Lets a vitest worker run one file after another, for as long as none leaves a trace in it.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { setImmediate, setTimeout } from "node:timers/promises";

/** @import { Rerun } from "./reruns.mjs" */
/** @import * as vitest from "./vitest_types.ts" */
/** @typedef {{ serial?: string, file?: string, changed?: string[] }} Message */

const require = createRequire(import.meta.url);
/** @type {typeof import("../plugin.cjs")} */
const { emit, watchSubprocesses } = require("./plugin.cjs");
/** @type {typeof import("../warm/serving.cjs")} */
const { beside, enterTemporaryFolder, Reach, reloadPlan, signal } = require("./serving.cjs");
/** @type {typeof import("../warm/traces.cjs")} */
const { Traces } = require("./traces.cjs");

// Fake timers and mocks replace what the modules export.
const [read, write, tick, sleep] = [readFileSync, writeFileSync, setImmediate, setTimeout];
const { parse, stringify } = JSON;

const OF_VITEST = /\/node_modules\/(@vitest\/|vitest\/|vite-node\/|redgreen\/)/;
/** Source maps and evaluated modules pile up. */
const MOST_RUNS = 500;

/**
 * Undefined while the server is in the middle of writing it.
 * @type {() => Message | undefined}
 */
function nextMessage() {
  const text = read(beside("next.json"), "utf8");
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The modules that Node has loaded and vitest cannot reset: libraries, mostly.
 * @type {(externals: string[], requiredBefore: Set<string>) => string[]}
 */
function nativeModules(externals, requiredBefore) {
  const required = Object.keys(require.cache).filter((path) => !requiredBefore.has(path));
  return [...externals, ...required].map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !OF_VITEST.test(path) && !path.startsWith("node:"));
}

/**
 * `rerun` is one of the ways in reruns.mjs.
 * @type {(Base: vitest.RunnerClass, rerun: Rerun) => vitest.RunnerClass}
 */
export function lingering(Base, rerun) {
  enterTemporaryFolder();
  const reach = new Reach();
  const traces = new Traces();
  const startedOthers = watchSubprocesses();
  let [runs, doubtful] = [0, false];
  /** @type {Set<string>} */
  let required = new Set();
  let serial = nextMessage()?.serial;
  reach.installIn(globalThis);
  for (const name of ["uncaughtException", "unhandledRejection"]) {
    process.on(name, () => doubtful = true);
  }

  /**
   * The file that is to run next here, if any.
   * @type {() => Promise<Message>}
   */
  async function waitForRequest() {
    for (; process.connected !== false; await sleep(1)) {
      const message = nextMessage();
      if (!message || message.serial === serial) continue;
      serial = message.serial;
      return message;
    }
    return {};
  }

  return class extends Base {
    /** @override @type {(...args: unknown[]) => Promise<void>} */
    async onBeforeCollect(...args) {
      await super.onBeforeCollect?.(...args);
      if (runs++ > 0) return;
      traces.mark();
      required = new Set(Object.keys(require.cache));
    }

    /** @override @type {(files: vitest.File[]) => Promise<void>} */
    async onAfterRunFiles(files) {
      await super.onAfterRunFiles?.(files);
      // Rejections that nothing handles are reported after the current turn.
      await tick();
      await traces.letHandlesClose();
      const outreaching = traces.writes > 0 || startedOthers();
      const native = nativeModules(rerun.externals(), required);
      const trace = native.find((path) => !path.includes("/node_modules/")) ?? traces.find();
      const isWaiting = !trace && !doubtful &&
        runs < MOST_RUNS;
      const residue = isWaiting ? native[0] : undefined;
      emit({ event: "served", hits: reach.take(), residue, outreaching, doubtful });
      write(beside("worker.json"), stringify({ hasServed: true, isWaiting }));
      signal("served");
      const { file, changed = [] } = isWaiting ? await waitForRequest() : {};
      if (!file) return;
      reloadPlan();
      await rerun.run(this, file, changed);
    }
  };
}
