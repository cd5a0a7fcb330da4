// What runs tests for PHP.
import type { Tools } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { dependencies } from "./dependencies.ts";
import { junitStyle } from "./junit_style.ts";
import { phpunit } from "./phpunit.ts";

export const tools: Tools = {
  runners: [phpunit],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
