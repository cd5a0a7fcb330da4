// How JUnit XML is written for the languages that only `--cmd` can test.
import { classesAfterPackage, type JunitStyle } from "../../engine/junit/style.ts";

const dotnet: JunitStyle = {
  files: /\.(cs|fs|vb)$/,
  classesOf: classesAfterPackage,
  wording: { assertionType: /Xunit\.Sdk/i },
};

const ruby: JunitStyle = {
  files: /\.rb$/,
  // RSpec gives the file as the class, and puts the groups into the name.
  classesOf: () => [],
  wording: {
    missingName: [/undefined method [`'](\w+)/, /uninitialized constant (?:\w+::)*(\w+)/],
  },
};

const php: JunitStyle = {
  files: /\.php$/,
  classesOf: classesAfterPackage,
  wording: {
    missingName: [
      /Call to undefined (?:function|method) (?:\w+(?:\\|::))*(\w+)\(/,
      /Class "(?:\w+\\)*(\w+)" not found/,
    ],
  },
};

const swift: JunitStyle = { files: /\.swift$/, classesOf: classesAfterPackage };

export const junitStyles: JunitStyle[] = [dotnet, ruby, php, swift];
