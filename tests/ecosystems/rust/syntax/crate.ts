// A Cargo package in memory.
import { rust } from "../../../../src/ecosystems/rust/syntax/rust.ts";
import type { Files } from "../../../../src/git/tree.ts";
import type { Source } from "../../../../src/syntax/language.ts";
import { parseFile } from "../../../support/stages.ts";

export const MANIFEST = '[package]\nname = "shop"\n';

export function crate(given: Record<string, string>): Files {
  const texts = new Map(Object.entries({ "Cargo.toml": MANIFEST, ...given }));
  return {
    paths: [...texts.keys()],
    has: (path) => texts.has(path),
    text: (path) => Promise.resolve(texts.get(path)),
  };
}

export async function sourceIn(files: Files, path: string): Promise<Source> {
  const allTestCode = await rust.inlineTests!.isTestFile(path, files);
  return (await parseFile((await files.text(path))!, { path, files, allTestCode }))!;
}

export function library(text: string): Promise<Source> {
  return sourceIn(crate({ "src/lib.rs": text }), "src/lib.rs");
}

export function testNames({ declarations }: Source): string[] {
  return declarations.flatMap((each) => each.kind === "test" ? each.definition.name : []);
}

export function squeezed(text: string | undefined): string | undefined {
  return text?.replace(/\s+/g, " ").trim();
}
