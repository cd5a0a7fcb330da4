// What an audit needs to know of JavaScript.
import { fileNameOf, folderOf, inFolder } from "../../base/paths.ts";
import type { AuditSupport } from "../../engine/audit_support.ts";
import { JOINT } from "./syntax/titles.ts";

/** npm, pnpm and Yarn each rewrite one of these when they install anything. */
const INSTALL_RECORDS = [
  "node_modules/.package-lock.json",
  "node_modules/.modules.yaml",
  "node_modules/.yarn-integrity",
  "node_modules/.yarn-state.yml",
  "node_modules/.bin",
  ".pnp.cjs",
];

export const auditSupport: AuditSupport = {
  usesInstalled: true,

  toolMarks: ({ head }) => ({
    commands: [["node", "--version"], ["deno", "--version"], ["bun", "--version"]],
    paths: head.paths.filter((path) => fileNameOf(path) === "package.json")
      .flatMap((path) => INSTALL_RECORDS.map((record) => inFolder(folderOf(path), record))),
  }),

  logName({ runner, file, name }) {
    const titles = name.split(JOINT);
    if (runner === "jest") return titles.at(-1);
    if (runner === "vitest") return [file, ...titles].join(" > ");
    // The parser of TAP keeps the dash that Node puts before a title.
    return runner === "node" ? `- ${titles.at(-1)}` : titles.join(" ");
  },
};
