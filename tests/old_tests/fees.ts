// A fix that also breaks the old test `free`, in each language.
import type { Settings } from "../../main.ts";
import { type FileMap, type Project, statuses } from "../support/project.ts";

export const PYTHON_FEES = {
  before: { "fees.py": "def fee(amount):\n    return amount // 10\n" },
  after: { "fees.py": "def fee(amount):\n    return max(amount // 10, 1)\n" },
};

export const SCRIPT_FEES = {
  before: "(amount) => Math.floor(amount / 10)",
  after: "(amount) => Math.max(Math.floor(amount / 10), 1)",
};

/** The old tests of one more commit, which is then taken back. */
export async function statusesAfter(project: Project, files: FileMap, settings: Settings = {}) {
  await project.commit(files);
  try {
    const report = await project.check({ repeat: 1, ...settings });
    const doubts = report.warnings.filter((warning) => /old tests/i.test(warning));
    return doubts.length > 0 ? doubts : statuses(report);
  } finally {
    await project.git("reset", "-q", "--hard", "HEAD~");
  }
}
