// Go.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { go as language } from "./syntax/go.ts";

export const go: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["go"],
  runnableFiles: /\.go$/,
  tools: () => import("./tools.ts"),
};
