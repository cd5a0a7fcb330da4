// The languages of a project's files.
import { extname } from "@std/path/posix";
import { UTF_8 } from "../base/source_text.ts";
import type { EncodingOf } from "../git/tree.ts";
import type { Language } from "./language.ts";

export class Languages {
  constructor(readonly all: Language[]) {}

  of(path: string): Language | undefined {
    return this.all.find((language) => extname(path) in language.grammars);
  }

  /** Also for a file that only has code of the language embedded. */
  ofCodeIn(path: string): Language | undefined {
    return this.of(path) ??
      this.all.find(({ embedded }) => embedded?.extensions.includes(extname(path)));
  }

  readonly encodingOf: EncodingOf = (path, bytes) =>
    this.of(path)?.declaredEncoding?.(bytes) ?? UTF_8;
}
