// What runs tests for Rust.
import type { Tools } from "../../engine/ecosystems.ts";
import { cargoTest } from "./cargo/cargo.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";

export const tools: Tools = {
  runners: [cargoTest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
