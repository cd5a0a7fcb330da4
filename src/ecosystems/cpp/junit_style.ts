// How GoogleTest, Catch2 and CTest write JUnit XML. CTest gives a case nothing but its name.
import type { JunitStyle } from "../../engine/junit/style.ts";

export const junitStyle: JunitStyle = {
  files: /\.(cc|cpp|cxx)$/,
  joinsByMarks: true,
  wording: {
    kindOf(message, said) {
      if (/^(SEGFAULT|Subprocess aborted)$/.test(message) || /^SIG[A-Z]+ - /m.test(said)) {
        return "crash";
      }
      return /^(unknown file\s+)?(Unknown )?C\+\+ exception/m.test(said) ? "exception" : undefined;
    },
  },
};
