// How a program of GoogleTest or Catch2 lists its tests, and runs some of them.
import { basename, extname } from "@std/path";
import type { Exit } from "../../base/process.ts";
import { type Outcome, outcomeOf } from "../../engine/junit/outcome.ts";
import { JunitStyles } from "../../engine/junit/style.ts";
import type { XmlCase } from "../../engine/junit/xml.ts";
import { junitStyle } from "./junit_style.ts";

export interface Framework {
  /** The names of a file's cases. `start` runs the program, and gives the XML at `report` too. */
  list(file: string, report: string, start: Start): Promise<Listed[] | undefined>;
  /** `registered` are the arguments that CTest gives. */
  argumentsFor(names: string[], report: string, registered: string[]): string[];
  /** Undefined if the report says nothing of this case. */
  outcomeOf(name: string, reported: XmlCase[], all: string[]): Outcome | undefined;
}

export type Start = (args: string[]) => Promise<{ exit: Exit; reported?: XmlCase[] }>;

export interface Listed {
  /** As the program spells it, and then as the source does. */
  name: string;
  test: string;
  line?: number;
}

const STYLES = new JunitStyles([junitStyle]);

const googleTest: Framework = {
  async list(file, report, start) {
    const { reported } = await start([
      "--gtest_list_tests",
      "--gtest_filter=*",
      `--gtest_output=xml:${report}`,
    ]);
    return reported?.filter((found) => basename(found.file ?? file) === basename(file)).map(
      (found) => {
        const suite = found.suites.at(-1)!.name;
        // An instance comes before the suite, and a type's number after it.
        const own = suite.replace(/\/\d+$/, "").split("/").at(-1);
        return {
          name: `${suite}.${found.name}`,
          test: `${own}::${found.name.split("/")[0]}`,
          line: found.line,
        };
      },
    );
  },

  argumentsFor: (names, report, registered) => [
    ...registered.filter((word) => !word.startsWith("--gtest_")),
    `--gtest_filter=${names.join(":")}`,
    `--gtest_output=xml:${report}`,
  ],

  outcomeOf(name, reported) {
    const found = reported.find((each) => `${each.classname}.${each.name}` === name);
    // Its message starts with a line that only gives the place.
    const notes = found?.notes.map((note) => ({
      ...note,
      message: note.message.replace(/^.*\n/, "").replace(/\s+/g, " "),
    }));
    return found && outcomeOf([{ ...found, notes: notes! }], STYLES);
  },
};

const catch2: Framework = {
  async list(file, _report, start) {
    const inFile = ["--filenames-as-tags", `[#${basename(file, extname(file))}]`];
    // Version 2 gives the number of tests as its status.
    let { exit } = await start(["--list-test-names-only", ...inFile]);
    if (exit.stderr.includes("--list-test-names-only")) {
      ({ exit } = await start(["--list-tests", "--verbosity", "quiet", ...inFile]));
    }
    if (exit.signal || exit.timedOut) return undefined;
    return exit.stdout.split(/\r?\n/).filter(Boolean).map((line) => line.replace(/^"(#.*)"$/, "$1"))
      .map((name) => ({ name, test: name }));
  },

  argumentsFor: (names, report) => [
    names.map((name) => name.replace(/[\\,[\]*~"]|^-/g, "\\$&")).join(","),
    ...["--order", "decl", "--reporter", "junit", "--out", report],
  ],

  outcomeOf(name, reported, all) {
    // A section is reported after its test and a slash, which a test's own name may hold too.
    const holds = (test: string, section: string): boolean => `${section}/`.startsWith(`${test}/`);
    const longer = all.filter((other) => other !== name && holds(name, other));
    const sections = reported.filter((each) =>
      holds(name, each.name) && !longer.some((other) => holds(other, each.name))
    );
    const worst = sections.find(({ notes }) => notes.some(({ tag }) => tag !== "skipped")) ??
      sections.find(({ notes }) => notes.length === 0) ?? sections[0];
    const notes = worst?.notes.map((note) => ({
      ...note,
      type: "",
      message: note.text.replace(/^\s*FAILED:|\bat \S+:\d+\s*$/g, "").replace(/\s+/g, " "),
    }));
    return worst && outcomeOf([{ ...worst, notes: notes! }], STYLES);
  },
};

export function frameworkOf(text: string): Framework | undefined {
  if (/doctest|boost\/test/.test(text)) return undefined;
  if (/^\s*(G?TEST(_[FP])?|TYPED_TEST(_P)?)\s*\(/m.test(text)) return googleTest;
  if (/^\s*\w*(TEST_CASE|SCENARIO)\w*\s*\(/m.test(text)) return catch2;
  return /<gtest\/|"gtest\//.test(text) ? googleTest : undefined;
}
