// Ruby.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { ruby as language } from "./syntax/ruby.ts";

export const ruby: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["rspec"],
  runnableFiles: /\.rb$/,
  tools: () => import("./tools.ts"),
};
