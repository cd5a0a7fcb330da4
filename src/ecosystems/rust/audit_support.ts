// What an audit needs to know of Rust.
import type { AuditSupport } from "../../engine/audit_support.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: false,
  toolMarks: () => ({ commands: [["cargo", "--version"]], paths: [] }),
  // The parser takes no name with a space, as every doctest has.
  logName: ({ name }) => /\s/.test(name) ? undefined : name,
};
