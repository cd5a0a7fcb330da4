// How Go code is read as text.
import type { SourceTextHabits } from "../../../syntax/language.ts";

export const sourceText: SourceTextHabits = {
  lineComment: "//",
  hasBlockComments: true,
  header: "package_clause",
  untidyCode: `
func _(same bool) bool {
\tsame = same
\tif false && same {
\t}
\treturn true
\treturn same
}`,
  fileReaders: ["ReadFile(", "os.Open(", "go:embed", "parser.Parse"],
  fileFinders: ["runtime.Caller(", "FileLine(", ".go\n"],
};
