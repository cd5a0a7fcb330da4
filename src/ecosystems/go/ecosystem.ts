// Go.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { dependencies } from "./dependencies.ts";
import { goTest } from "./go.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";
import { go as language } from "./syntax/go.ts";

export const go: Ecosystem = {
  languages: [language],
  conventions,
  runners: [goTest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
