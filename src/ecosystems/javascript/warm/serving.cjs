// What the long-lived workers of jest and vitest share. See worker.ts for the other side.
const fs = require("fs");
const path = require("path");
const process = require("process");
const readline = require("readline");
const plugin = require("./plugin.cjs");

const { readFileSync } = fs;
const write = process.stdout.write.bind(process.stdout);

/** Each request, until redgreen is gone. Call at start-up, before a test can read stdin. */
async function serve(handle) {
  const lines = readline.createInterface({ input: process.stdin });
  const { exit } = process;
  lines.on("close", () => exit(0));
  for await (const line of lines) await handle(JSON.parse(line));
}

function signal(word) {
  write(`\nredgreen:${word}\n`);
}

/** The path of a file in this folder. */
function beside(name) {
  return path.join(__dirname, name);
}

function reloadPlan() {
  Object.assign(plugin.plan, JSON.parse(readFileSync(beside("plan.json"), "utf8")));
}

/**
 * Whether a mutated file was loaded under this global object. The runner's own process does that for
 * its configuration, a transformer or an environment. It will not again, and so would miss every mutant.
 */
function holdsMutatedCode(global = globalThis) {
  return global.__redgreenLoaded === true;
}

/** Call where the tests run, and no sooner: the runner's own temporary files have to last. */
function enterTemporaryFolder() {
  Object.assign(process.env, JSON.parse(process.env.REDGREEN_TEMPORARY));
}

/** Which probes were hit, and while which cases were running. */
class Reach {
  constructor() {
    this.running = new Set();
    this.hits = new Map();
    this.hit = (probe) => {
      if (!this.hits.has(probe)) this.hits.set(probe, new Set());
      const cases = this.hits.get(probe);
      // Code that runs outside any test may matter to all.
      if (this.running.size === 0) cases.add("");
      for (const id of this.running) cases.add(id);
    };
    plugin.listeners.push(({ id, status }) => {
      if (status === "started") this.running.add(id);
      else this.running.delete(id);
    });
  }

  installIn(global) {
    Object.defineProperty(global, "__redgreen", { value: this.hit, configurable: true });
  }

  take() {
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
