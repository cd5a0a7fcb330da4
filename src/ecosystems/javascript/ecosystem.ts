// JavaScript and TypeScript.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { javascript as language } from "./syntax/javascript.ts";

export const javascript: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["deno", "vitest", "jest", "mocha", "node", "jasmine", "ava", "bun", "playwright"],
  runnableFiles: /\.([cm]?[jt]s|[jt]sx)$/,
  spare: ["node_modules/"],
  tools: () => import("./tools.ts"),
};
