// How gotestsum writes JUnit XML.
import type { JunitStyle } from "../../engine/junit/style.ts";
import { fileNameOf } from "../../base/paths.ts";
import type { CaseResult } from "../../model/results.ts";
import { importPathOf } from "./importers.ts";
import { ancestorsOf } from "./selection.ts";

export const junitStyle: JunitStyle = {
  files: /\.go$/,

  async isInPackage(classname, file, files) {
    const { full, inModule } = await importPathOf(file, files);
    // It can be told to shorten the import path.
    return [full, inModule || ".", fileNameOf(full)].includes(classname);
  },

  // It lists the failures first, and fails a test whose subtest failed.
  corrected(cases) {
    const above = (some: CaseResult[]): Set<string> =>
      new Set(some.flatMap(({ name }) => ancestorsOf(name)));
    const parents = above(cases);
    const excused = above(cases.filter(({ status }) => status === "failed" || status === "flaky"));
    return cases.map((result) => ({
      ...result,
      unordered: true,
      parent: parents.has(result.name) || undefined,
      ...excused.has(result.name) ? { status: "passed", failure: undefined } : {},
    }));
  },

  wording: { framingLine: /^(Failed|=== .*|--- .*)$/, exceptionLine: /^panic: / },
};
