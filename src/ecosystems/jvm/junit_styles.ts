// How Surefire and Gradle write JUnit XML.
import { classesAfterPackage, type JunitStyle } from "../../engine/junit/style.ts";
import type { CaseResult } from "../../model/results.ts";

const java: JunitStyle = {
  files: /\.java$/,
  suiteNamesClass: true,
  inheritsTests: true,

  classesOf(classname, baseName) {
    const isDisplayName = /\s/.test(classname);
    return isDisplayName ? [classname] : classesAfterPackage(classname, baseName);
  },

  // Rows are numbered, and are listed as they finish.
  corrected(cases) {
    const numberOf = ({ name }: CaseResult): number => Number(/\[(\d+)\]/.exec(name)?.[1] ?? 0);
    return [...Map.groupBy(cases, ({ test }) => test).values()]
      .flatMap((rows) => rows.toSorted((a, b) => numberOf(a) - numberOf(b)));
  },

  wording: { timeoutType: /TestTimedOut/, assertionType: /ComparisonFail|MultipleFail/i },
};

export const junitStyles: JunitStyle[] = [
  java,
  { files: /\.(kt|scala|groovy)$/, classesOf: classesAfterPackage },
];
