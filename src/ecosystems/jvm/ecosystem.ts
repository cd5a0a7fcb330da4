// Java's tests are found by their syntax, and run by `--cmd` with `--junit`.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { junitStyles } from "./junit_styles.ts";
import { java } from "./syntax/java.ts";

export const jvm: Ecosystem = {
  languages: [java],
  conventions,
  runners: [],
  junitStyles,
  dependencies: undefined,
};
