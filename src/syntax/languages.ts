// The languages that redgreen can read, and the files of one tree as they read them.
import { extname } from "@std/path/posix";
import { go } from "../ecosystems/go/syntax/go.ts";
import { javascript } from "../ecosystems/javascript/syntax/javascript.ts";
import { java } from "../ecosystems/jvm/syntax/java.ts";
import { python } from "../ecosystems/python/syntax/python.ts";
import { rust } from "../ecosystems/rust/syntax/rust.ts";
import type { Files } from "../git/tree.ts";
import type { Language, Place, Source, TestDeclaration, TestDefinition } from "./language.ts";
import { LARGEST_PARSED_FILE, parse } from "./tree.ts";

export const LANGUAGES: Language[] = [python, javascript, go, rust, java];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find((language) => extname(path) in language.grammars);
}

/** Undefined for a language that we cannot read, and for a file too large to parse. */
export async function parseSource(text: string, place: Place): Promise<Source | undefined> {
  const { path } = place;
  const language = languageOf(path);
  if (!language || text.length > LARGEST_PARSED_FILE) return undefined;
  const root = await parse(language.grammars[extname(path)]!, text);
  return { path, text, root, language, declarations: await language.declarations(root, place) };
}

export function testsIn(source: Source | undefined): TestDeclaration[] {
  return (source?.declarations ?? []).filter((declaration) => declaration.kind === "test");
}

export function definitionsIn(source: Source | undefined): TestDefinition[] {
  return testsIn(source).map(({ definition }) => definition);
}

/** For a test file whose syntax tree is of no other use. Undefined where it cannot be parsed. */
export async function parseDefinitions(
  text: string,
  path: string,
  files: Files,
): Promise<TestDefinition[] | undefined> {
  const source = await parseSource(text, { path, files, allTestCode: true });
  source?.root.tree.delete();
  return source && definitionsIn(source);
}

/** Parses each file of a tree once, and frees the syntax trees at the end. */
export class Sources implements AsyncDisposable {
  readonly #parsed = new Map<string, Promise<Source | undefined>>();

  constructor(
    readonly files: Files,
    private readonly isAllTestCode: (path: string) => Promise<boolean>,
  ) {}

  get(path: string): Promise<Source | undefined> {
    const source = this.#parsed.get(path) ?? this.#parse(path);
    this.#parsed.set(path, source);
    return source;
  }

  async #parse(path: string): Promise<Source | undefined> {
    const text = languageOf(path) && await this.files.text(path);
    if (text === undefined) return undefined;
    const allTestCode = await this.isAllTestCode(path);
    return parseSource(text, { path, files: this.files, allTestCode });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const source of await Promise.allSettled(this.#parsed.values())) {
      if (source.status === "fulfilled") source.value?.root.tree.delete();
    }
  }
}
