// How Java code is read as text.
import type { SourceTextHabits } from "../../../syntax/language.ts";

export const sourceText: SourceTextHabits = {
  lineComment: "//",
  hasBlockComments: true,
  fileReaders: ["Files.read", "Files.lines(", "FileReader(", "FileInputStream("],
  fileFinders: [],
};
