// What runs tests for JavaScript and TypeScript.
import type { Tools } from "../../engine/ecosystems.ts";
import { ava } from "./ava/ava.ts";
import { bun } from "./bun/bun.ts";
import { deno } from "./deno/deno.ts";
import { dependencies } from "./dependencies.ts";
import { auditSupport } from "./audit_support.ts";
import { jasmine } from "./jasmine/jasmine.ts";
import { jest } from "./jest/jest.ts";
import { junitStyle } from "./junit_style.ts";
import { mocha } from "./mocha/mocha.ts";
import { node } from "./node/node.ts";
import { playwright } from "./playwright/playwright.ts";
import { vitest } from "./vitest/vitest.ts";

export const tools: Tools = {
  runners: [deno, vitest, jest, mocha, node, jasmine, ava, bun, playwright],
  junitStyles: [junitStyle],
  dependencies,
  auditSupport,
};
