// Writes the module that a project's workers load as their test runner.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {(path: string) => string} */
const quoted = (path) => JSON.stringify(pathToFileURL(path));

/**
 * `manifest` is the path of vitest's package.json. A runner of the project's own is extended.
 * @type {(project: { own?: string, manifest: string, version: string, isServing: boolean }) => string}
 */
export function runnerModule({ own, manifest, version, isServing }) {
  const [major = 0, minor = 0, patch = 0] = version.split(/[.-]/).map(Number);
  /** @type {(name: string) => string} */
  const part = (name) => quoted(join(dirname(manifest), "dist", name));
  const base = own
    ? `import Base from ${quoted(own)};`
    : major > 4 || (major === 4 && minor > 0)
    ? `import { TestRunner as Base } from ${part("index.js")};`
    : `import { VitestTestRunner as Base } from ${part("runners.js")};`;
  const start = [base, `import { reporting } from "./reporting.mjs";`];
  if (!isServing) return [...start, "export default reporting(Base);"].join("\n");
  const followsList = major > 4 || (major === 4 && (minor > 0 || patch >= 7));
  const reruns = followsList ? ["const rerun = reruns.throughList;"] : [
    `import { startTests } from ${quoted(createRequire(manifest).resolve("@vitest/runner"))};`,
    `import { vi } from ${part("index.js")};`,
    `const rerun = reruns.${major === 4 ? "throughReset" : "throughStart"}(startTests, vi);`,
  ];
  return [
    ...start,
    `import { lingering } from "./lingering.mjs";`,
    `import * as reruns from "./reruns.mjs";`,
    ...reruns,
    "export default lingering(reporting(Base), rerun);",
  ].join("\n");
}
