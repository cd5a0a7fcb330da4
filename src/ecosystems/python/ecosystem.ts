// Python.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { python as language } from "./syntax/python.ts";

export const python: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["pytest", "django", "unittest"],
  runnableFiles: /\.py$/,
  tools: () => import("./tools.ts"),
};
