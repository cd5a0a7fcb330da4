// Python.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { junitStyle } from "./junit_style.ts";
import { django, pytest, unittest } from "./runners.ts";
import { python as language } from "./syntax/python.ts";

export const python: Ecosystem = {
  languages: [language],
  conventions,
  runners: [pytest, django, unittest],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
