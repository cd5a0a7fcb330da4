// Java, and the other languages that Maven and Gradle build.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyles } from "./junit_styles.ts";
import { runners } from "./runners.ts";
import { java } from "./syntax/java.ts";

export const jvm: Ecosystem = {
  languages: [java],
  conventions,
  runners,
  junitStyles,
  dependencies: undefined,
  auditSupport,
};
