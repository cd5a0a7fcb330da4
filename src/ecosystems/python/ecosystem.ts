// Python.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const python: Ecosystem = {
  extensions: [".py"],
  conventions,
  runnerNames: ["pytest", "django", "unittest"],
  language: async () => (await import("./syntax/python.ts")).python,
  tools: async () => (await import("./tools.ts")).tools,
};
