// How Rust code is read as text.
import type { SourceTextHabits } from "../../../syntax/language.ts";

export const sourceText: SourceTextHabits = {
  lineComment: "//",
  hasBlockComments: true,
  untidyCode: `
#[allow(dead_code)]
fn redgreen_untidy(same: bool) -> bool { if false && same {} same == same }`,
  fileReaders: ["include_str!", "include_bytes!", "read_to_string(", "fs::read(", "File::open("],
  fileFinders: ["file!()"],
};
