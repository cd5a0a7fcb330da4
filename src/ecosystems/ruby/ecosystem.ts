// Ruby.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { conventions } from "./conventions.ts";
import { dependencies } from "./dependencies.ts";
import { junitStyle } from "./junit_style.ts";
import { rspec } from "./rspec.ts";
import { ruby as language } from "./syntax/ruby.ts";

export const ruby: Ecosystem = {
  languages: [language],
  conventions,
  runners: [rspec],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
