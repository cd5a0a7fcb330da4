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

  wording: {
    timeoutType: /TestTimedOut/,
    assertionType: /ComparisonFail|MultipleFail/i,
    earlyStops: [{
      sign: /Failed to execute goal \S*maven-surefire-plugin[^]* -rf :/,
      advice: "Maven stops at the first module with a failed test. " +
        "Add -Dmaven.test.failure.ignore to the command, or leave out --cmd and --junit",
    }, {
      sign: /^> There were failing tests/m,
      advice: "Gradle stops at the first task with a failed test. " +
        "Add --continue to the command, or leave out --cmd and --junit",
    }],
  },
};

export const junitStyles: JunitStyle[] = [
  java,
  { files: /\.(kt|scala|groovy)$/, classesOf: classesAfterPackage },
];
