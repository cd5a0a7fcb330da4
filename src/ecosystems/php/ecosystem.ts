// PHP.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { auditSupport } from "./audit_support.ts";
import { conventions } from "./conventions.ts";
import { dependencies } from "./dependencies.ts";
import { junitStyle } from "./junit_style.ts";
import { phpunit } from "./phpunit.ts";
import { php as language } from "./syntax/php.ts";

export const php: Ecosystem = {
  languages: [language],
  conventions,
  runners: [phpunit],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
