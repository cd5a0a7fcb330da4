// JavaScript and TypeScript.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { ava } from "./ava/ava.ts";
import { bun } from "./bun/bun.ts";
import { conventions } from "./conventions.ts";
import { deno } from "./deno/deno.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { jasmine } from "./jasmine/jasmine.ts";
import { jest } from "./jest/jest.ts";
import { junitStyle } from "./junit_style.ts";
import { mocha } from "./mocha/mocha.ts";
import { node } from "./node/node.ts";
import { playwright } from "./playwright/playwright.ts";
import { javascript as language } from "./syntax/javascript.ts";
import { vitest } from "./vitest/vitest.ts";

export const javascript: Ecosystem = {
  languages: [language],
  conventions,
  runners: [deno, vitest, jest, mocha, node, jasmine, ava, bun, playwright],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
