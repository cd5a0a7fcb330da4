// What an audit needs to know of Ruby.
import type { AuditSupport } from "../../engine/audit_support.ts";
import { JOINT } from "./syntax/declarations.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: true,
  toolMarks: () => ({
    commands: [["ruby", "--version"], ["gem", "list", "--local"]],
    paths: ["Gemfile.lock", "vendor/bundle"],
  }),
  // The parser is given each example's own description, without those of its groups.
  logName: ({ name }) => name.split(JOINT).at(-1),
};
