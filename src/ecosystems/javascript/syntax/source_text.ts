// How JavaScript code is read as text.
import type { SourceTextHabits } from "../../../syntax/language.ts";

export const sourceText: SourceTextHabits = {
  lineComment: "//",
  hasBlockComments: true,
  untidyCode: `
// @ts-ignore
;if (false) { let unused = () => { if (true) {} return; redgreenUndefined; }; debugger; }`,
  fileReaders: ["readFile", "readTextFile", "createReadStream", "?raw"],
  fileFinders: ["require.resolve(", "import.meta.resolve("],
  reflections: (names) => [
    "Function.prototype.toString",
    ...names().flatMap((name) => [
      `${name}.toString(`,
      `String(${name})`,
      `.${name}).toString(`,
      `\${${name}}`,
      `${name} + ""`,
      `"" + ${name}`,
    ]),
  ],
};
