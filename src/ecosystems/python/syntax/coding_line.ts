// The comment by which a Python file names its encoding.
import { decodeSource, UTF_8 } from "../../../base/source_text.ts";

/** As PEP 263 defines it: on the first line, or on the second if the first holds no code. */
const CODING_LINE = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

/** Python's names for encodings that TextDecoder knows by another. */
const LABELS: [RegExp, string][] = [
  [/^(utf-?8(-.*)?|u8|utf)$/, UTF_8],
  [/^(iso-)?latin(-?1)?(-(unix|dos|mac))?$/, "latin1"],
  [/^latin-?9$/, "iso-8859-15"],
  [/^(cp932|mskanji|ms-kanji|shiftjis|s-jis)$/, "shift_jis"],
  [/^(eucjp|ujis)$/, "euc-jp"],
  [/^(cp949|ms949|uhc|euckr)$/, "euc-kr"],
  [/^(cp936|ms936|euc-?cn)$/, "gbk"],
  [/^(cp950|ms950)$/, "big5"],
  [/^cp874$/, "windows-874"],
  [/^mac-?roman$/, "macintosh"],
  [/^mac-?cyrillic$/, "x-mac-cyrillic"],
];

export function declaredEncoding(bytes: Uint8Array): string | undefined {
  const name = CODING_LINE.exec(decodeSource(bytes.subarray(0, 4096)))?.[1]
    ?.toLowerCase().replaceAll("_", "-");
  return name && (LABELS.find(([names]) => names.test(name))?.[1] ?? name);
}
