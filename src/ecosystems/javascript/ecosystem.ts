// JavaScript and TypeScript.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const javascript: Ecosystem = {
  extensions: [".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".vue", ".svelte"],
  conventions,
  runnerNames: ["deno", "vitest", "jest", "mocha", "node", "jasmine", "ava", "bun", "playwright"],
  spare: ["node_modules/"],
  language: async () => (await import("./syntax/javascript.ts")).javascript,
  tools: async () => (await import("./tools.ts")).tools,
};
