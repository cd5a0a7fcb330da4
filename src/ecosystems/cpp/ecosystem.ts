// C++, and the C that it tests.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { conventions } from "./conventions.ts";
import { ctest } from "./ctest.ts";
import { junitStyle } from "./junit_style.ts";
import { cpp as language } from "./syntax/cpp.ts";

export const cpp: Ecosystem = {
  languages: [language],
  conventions,
  runners: [ctest],
  junitStyles: [junitStyle],
  dependencies: undefined,
  auditSupport,
};
