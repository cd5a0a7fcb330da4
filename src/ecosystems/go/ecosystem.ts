// Go.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const go: Ecosystem = {
  extensions: [".go"],
  conventions,
  runnerNames: ["go"],
  language: async () => (await import("./syntax/go.ts")).go,
  tools: async () => (await import("./tools.ts")).tools,
};
