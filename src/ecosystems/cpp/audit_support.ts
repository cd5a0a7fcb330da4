// What an audit needs to know of C and C++.
import type { AuditSupport } from "../../engine/audit_support.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: false,
  toolMarks: () => ({ commands: [["cmake", "--version"], ["c++", "--version"]], paths: [] }),
  logName: ({ name }) => name,
};
