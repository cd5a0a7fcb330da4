// How JUnit XML is written for the languages that only `--cmd` can test.
import { classesAfterPackage, type JunitStyle } from "../../engine/junit/style.ts";

const dotnet: JunitStyle = {
  files: /\.(cs|fs|vb)$/,
  classesOf: classesAfterPackage,
  wording: { assertionType: /Xunit\.Sdk/i },
};

const swift: JunitStyle = { files: /\.swift$/, classesOf: classesAfterPackage };

export const junitStyles: JunitStyle[] = [dotnet, swift];
