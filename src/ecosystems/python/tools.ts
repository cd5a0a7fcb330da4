// What runs tests for Python.
import type { Tools } from "../../engine/ecosystems.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";
import { django, pytest, unittest } from "./runners.ts";

export const tools: Tools = {
  runners: [pytest, django, unittest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
