// What runs tests for the JVM.
import type { Tools } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyles } from "./junit_styles.ts";
import { runners } from "./runners.ts";

export const tools: Tools = {
  runners,
  junitStyles,
  dependencies: undefined,
  auditSupport,
};
