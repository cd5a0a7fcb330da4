// What runs tests for Go.
import type { Tools } from "../../engine/ecosystems.ts";
import { dependencies } from "./dependencies.ts";
import { goTest } from "./go.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";

export const tools: Tools = {
  runners: [goTest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
