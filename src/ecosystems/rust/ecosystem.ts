// Rust, with Cargo.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { cargoTest } from "./cargo/cargo.ts";
import { conventions } from "./conventions.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";
import { rust as language } from "./syntax/rust.ts";

export const rust: Ecosystem = {
  languages: [language],
  conventions,
  runners: [cargoTest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
