// How RSpec's formatter writes JUnit XML.
import type { JunitStyle } from "../../engine/junit/style.ts";
import { MISSING_NAMES } from "./failures.ts";

export const junitStyle: JunitStyle = {
  files: /\.rb$/,
  // RSpec gives the file as the class, and puts the groups into the name.
  classesOf: () => [],
  joinsByMarks: true,
  keepsNames: true,
  wording: { missingName: MISSING_NAMES },
};
