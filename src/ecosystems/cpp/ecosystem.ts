// C++, and the C that it tests.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const cpp: Ecosystem = {
  extensions: [".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx"],
  conventions,
  runnerNames: ["ctest"],
  language: async () => (await import("./syntax/cpp.ts")).cpp,
  tools: async () => (await import("./tools.ts")).tools,
};
