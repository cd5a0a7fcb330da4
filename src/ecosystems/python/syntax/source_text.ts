// How Python code is read as text.
import type { SourceTextHabits } from "../../../syntax/language.ts";

export const sourceText: SourceTextHabits = {
  lineComment: "#",
  hasBlockComments: false,
  untidyCode: `
if False:  # pragma: no cover
    import os as redgreen_unused
    def redgreen_untidy() -> int:
        unused = redgreen_undefined
        pass`,
  fileReaders: ["open(", "read_text(", "read_bytes("],
  fileFinders: [".__file__", "getfile(", "co_filename", ".origin"],
  reflections: () => ["getsource", "findsource", "get_source(", "linecache"],
};
