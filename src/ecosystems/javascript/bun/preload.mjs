// Runs before Bun's test files, and tells what its report does not.
import { createRequire } from "node:module";
import process from "node:process";
import plugin from "./plugin.cjs";

const require = createRequire(import.meta.url);
/** @type {Record<"beforeEach" | "afterAll", (hook: () => void) => void>} */
const { beforeEach, afterAll } = require("bun:test");

plugin.emit({ event: "begin", tools: { bun: String(process.versions.bun) } });

beforeEach(() => {
  // Bun cannot list. This keeps a test from running, and its report shows that it would have.
  if (plugin.plan.listOnly) throw new Error("redgreen only lists the tests");
  plugin.emit({ event: "running" });
});

afterAll(() => plugin.emitLoaded(undefined, Object.keys(require.cache), false));
