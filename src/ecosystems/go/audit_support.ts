// What an audit needs to know of Go.
import type { AuditSupport } from "../../engine/audit_support.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: false,
  toolMarks: () => ({
    commands: [["go", "env", "GOVERSION", "GOFLAGS", "CGO_ENABLED"]],
    paths: [],
  }),
  logName: ({ name }) => name,
};
