// What an audit needs to know of PHP.
import { fileNameOf, folderOf, inFolder } from "../../base/paths.ts";
import type { AuditSupport } from "../../engine/audit_support.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: true,
  toolMarks: ({ head }) => ({
    commands: [["php", "--version"], ["phpunit", "--version"]],
    paths: head.paths.filter((path) => fileNameOf(path) === "composer.json")
      .map((path) => inFolder(folderOf(path), "vendor/composer/installed.json")),
  }),
  // The parser reads the sentences of --testdox, which the results do not hold.
  logName: () => undefined,
};
