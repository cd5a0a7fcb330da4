// The languages that a run can read.
import { extname } from "@std/path/posix";
import type { Language } from "./language.ts";

export class Languages {
  constructor(readonly all: Language[]) {}

  of(path: string): Language | undefined {
    return this.all.find((language) => extname(path) in language.grammars);
  }
}
