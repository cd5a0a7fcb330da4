// What an audit needs to know of the JVM.
import type { AuditSupport } from "../../engine/audit_support.ts";

export const auditSupport: AuditSupport = {
  usesInstalled: false,
  toolMarks: () => ({ commands: [["java", "--version"]], paths: [] }),

  logName({ runner, file, test }) {
    const parts = test.split("::");
    const [folder = ""] = /(?<=(^|\/)(java|kotlin)\/).*\//.exec(file) ?? [];
    const type = `${folder.replaceAll("/", ".")}${parts.slice(0, -1).join("$")}`;
    // For Maven, the parser takes the value of -Dtest.
    return runner === "gradle"
      ? `${parts.slice(0, -1).join(" > ")} > ${parts.at(-1)}()`
      : `${type}#${parts.at(-1)}`;
  },
};
