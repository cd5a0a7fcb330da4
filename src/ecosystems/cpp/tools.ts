// What runs tests for C++.
import type { Tools } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { ctest } from "./ctest.ts";
import { junitStyle } from "./junit_style.ts";

export const tools: Tools = {
  runners: [ctest],
  junitStyles: [junitStyle],
  dependencies: undefined,
  auditSupport,
};
