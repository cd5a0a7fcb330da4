// Lets a vitest worker run one file after another, for as long as none leaves a trace in it.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { setImmediate, setTimeout } from "node:timers/promises";

const require = createRequire(import.meta.url);
const { emit, watchSubprocesses } = require("./plugin.cjs");
const { beside, enterTemporaryFolder, Reach, reloadPlan, signal } = require("./serving.cjs");
const { Traces } = require("./traces.cjs");

// Fake timers and mocks replace what the modules export.
const [read, write, tick, sleep] = [readFileSync, writeFileSync, setImmediate, setTimeout];
const { parse, stringify } = JSON;

const OF_VITEST = /\/node_modules\/(@vitest\/|vitest\/|vite-node\/|redgreen\/)/;
/** Source maps and evaluated modules pile up. */
const MOST_RUNS = 500;

const nextMessage = () => parse(read(beside("next.json"), "utf8"));

/** The modules that Node has loaded and vitest cannot reset: libraries, mostly. */
function nativeModules(externals, requiredBefore) {
  const required = Object.keys(require.cache).filter((path) => !requiredBefore.has(path));
  return [...externals, ...required].map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !OF_VITEST.test(path) && !path.startsWith("node:"));
}

/** `rerun` is one of the ways in reruns.mjs. */
export function lingering(Base, rerun) {
  enterTemporaryFolder();
  const reach = new Reach();
  const traces = new Traces();
  const startedOthers = watchSubprocesses();
  let [runs, doubtful, required] = [0, false, undefined];
  let { serial } = nextMessage();
  reach.installIn(globalThis);
  for (const name of ["uncaughtException", "unhandledRejection"]) {
    process.on(name, () => doubtful = true);
  }

  /** The file that is to run next here, if any. */
  async function waitForRequest() {
    while (nextMessage().serial === serial && process.connected !== false) await sleep(1);
    const message = nextMessage();
    serial = message.serial;
    return message;
  }

  return class extends Base {
    async onBeforeCollect(...args) {
      await super.onBeforeCollect?.(...args);
      if (runs++ > 0) return;
      traces.mark();
      required = new Set(Object.keys(require.cache));
    }

    async onAfterRunFiles(files) {
      await super.onAfterRunFiles(files);
      // Rejections that nothing handles are reported after the current turn.
      await tick();
      const outreaching = traces.writes > 0 || startedOthers();
      const native = nativeModules(rerun.externals(), required);
      const trace = native.find((path) => !path.includes("/node_modules/")) ?? traces.find();
      const isWaiting = !trace && !doubtful &&
        runs < MOST_RUNS;
      const residue = isWaiting ? native[0] : undefined;
      emit({ event: "served", hits: reach.take(), residue, outreaching, doubtful });
      write(beside("worker.json"), stringify({ hasServed: true, isWaiting }));
      signal("served");
      const { file, changed } = isWaiting ? await waitForRequest() : {};
      if (!file) return;
      reloadPlan();
      await rerun.run(this, file, changed);
    }
  };
}
