// What runs tests for Ruby.
import type { Tools } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { dependencies } from "./dependencies.ts";
import { junitStyle } from "./junit_style.ts";
import { rspec } from "./rspec.ts";

export const tools: Tools = {
  runners: [rspec],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
