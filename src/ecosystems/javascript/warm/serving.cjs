// What the long-lived workers of jest and vitest share. See worker.ts for the other side.
const fs = require("fs");
const path = require("path");
const process = require("process");
const readline = require("readline");
const plugin = require("./plugin.cjs");

/** @import { FileRequest, Properties } from "../plugin_types.ts" */

const { readFileSync } = fs;
const write = process.stdout.write.bind(process.stdout);

/**
 * Each request, until redgreen is gone. Call at start-up, before a test can read stdin.
 * @type {(handle: (request: FileRequest) => Promise<void>) => Promise<void>}
 */
async function serve(handle) {
  const lines = readline.createInterface({ input: process.stdin });
  const { exit } = process;
  lines.on("close", () => exit(0));
  for await (const line of lines) await handle(JSON.parse(line));
}

/** @type {(word: "ready" | "served") => void} */
function signal(word) {
  write(`\nredgreen:${word}\n`);
}

/**
 * The path of a file in this folder.
 * @type {(name: string) => string}
 */
function beside(name) {
  return path.join(__dirname, name);
}

/** @type {() => void} */
function reloadPlan() {
  Object.assign(plugin.plan, JSON.parse(readFileSync(beside("plan.json"), "utf8")));
}

/**
 * Whether a mutated file was loaded under this global object. The runner's own process does that for
 * its configuration, a transformer or an environment. It will not again, and so would miss every mutant.
 * @type {(global?: Properties) => boolean}
 */
function holdsMutatedCode(global = globalThis) {
  return global.__redgreenLoaded === true;
}

/**
 * Call where the tests run, and no sooner: the runner's own temporary files have to last.
 * @type {() => void}
 */
function enterTemporaryFolder() {
  Object.assign(process.env, JSON.parse(process.env.REDGREEN_TEMPORARY || ""));
}

/** Which probes were hit, and while which cases were running. */
class Reach {
  constructor() {
    /** @type {Set<string>} */
    this.running = new Set();
    /** @type {Map<number, Set<string>>} */
    this.hits = new Map();
    /** @type {(probe: number) => void} */
    this.hit = (probe) => {
      let cases = this.hits.get(probe);
      if (!cases) this.hits.set(probe, cases = new Set());
      // Code that runs outside any test may matter to all.
      if (this.running.size === 0) cases.add("");
      for (const id of this.running) cases.add(id);
    };
    plugin.listeners.push(({ id, status }) => {
      if (status === "started") this.running.add(id);
      else this.running.delete(id);
    });
  }

  /** @type {(global: object) => void} */
  installIn(global) {
    Object.defineProperty(global, "__redgreen", { value: this.hit, configurable: true });
  }

  /** @type {() => [number, string[]][]} */
  take() {
    /** @type {[number, string[]][]} */
    const hits = [...this.hits].map(([probe, cases]) => [probe, [...cases]]);
    this.hits.clear();
    this.running.clear();
    return hits;
  }
}

module.exports = {
  beside,
  enterTemporaryFolder,
  holdsMutatedCode,
  Reach,
  reloadPlan,
  serve,
  signal,
};
