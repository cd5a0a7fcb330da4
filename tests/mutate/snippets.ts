// Snippet in, mutants out.
import { assertEquals } from "@std/assert";
import type { Files } from "../../src/git/tree.ts";
import type { Mutant } from "../../src/model/mutant.ts";
import { mutantsIn } from "../../src/mutate/mutants.ts";
import type { Source } from "../../src/syntax/language.ts";
import { parseFile } from "../support/stages.ts";

const NO_FILES = { paths: [], has: () => false, text: () => Promise.resolve(undefined) };

export async function sourceOf(path: string, text: string): Promise<Source> {
  return (await parseFile(text, {
    path,
    files: NO_FILES as unknown as Files,
    allTestCode: false,
  }))!;
}

/** Of these lines, or of all. */
export async function mutantsOf(path: string, text: string, lines?: number[]): Promise<Mutant[]> {
  const source = await sourceOf(path, text);
  assertEquals(source.root.hasError, false, `${text} does not parse`);
  const mutants = mutantsIn(source, new Set(lines ?? text.split("\n").map((_, row) => row + 1)));
  return mutants;
}

export function shown({ original, replacement }: Mutant): string {
  return `${original} → ${replacement}`.trim();
}

/** A file extension, the body of a function or a whole file, and the mutants that it gives. */
export type Example = [extension: string, code: string, ...mutants: string[]];

function asFile(extension: string, code: string): string {
  if (extension === "java") {
    return `class A {\n${/^\S+ f\(|^(final|@)/.test(code) ? code : `void f() {\n${code}\n}`}\n}\n`;
  }
  if (extension === "go") {
    return `package a\n${/^(func|import|type) /.test(code) ? code : `func f() {\n${code}\n}`}\n`;
  }
  return extension === "rs" && !/\bfn /.test(code) ? `fn f() {\n${code}\n}\n` : `${code}\n`;
}

/** Compares the mutants of one family, or of all. */
export async function assertExamples(examples: Example[], operator?: string): Promise<void> {
  const found: Example[] = [];
  for (const [extension, code] of examples) {
    const mutants = (await mutantsOf(`src/a.${extension}`, asFile(extension, code)))
      .filter((mutant) => (operator ?? mutant.operator) === mutant.operator);
    found.push([extension, code, ...mutants.map(shown)]);
  }
  const wrong = (rows: Example[]) =>
    rows.filter((_, row) => `${found[row]}` !== `${examples[row]}`);
  assertEquals(wrong(found), wrong(examples));
}
