// C++, and the C that it tests.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { cpp as language } from "./syntax/cpp.ts";

export const cpp: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["ctest"],
  runnableFiles: /\.(cc|cpp|cxx)$/,
  tools: () => import("./tools.ts"),
};
