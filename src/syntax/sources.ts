// Parses files, and finds their tests.
import { extname } from "@std/path/posix";
import type { Files } from "../git/tree.ts";
import type { Language, Place, Source, TestDeclaration, TestDefinition } from "./language.ts";
import type { Languages } from "./languages.ts";
import { LARGEST_PARSED_FILE, parse } from "./tree.ts";

/** Undefined without a language, and for a file too large to parse. */
export async function parseSource(
  language: Language | undefined,
  text: string,
  place: Place,
): Promise<Source | undefined> {
  const { path } = place;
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

/** The tests of a file that is all test code. Undefined where it cannot be parsed. */
export async function parseDefinitions(
  language: Language | undefined,
  text: string,
  path: string,
  files: Files,
): Promise<TestDefinition[] | undefined> {
  const source = await parseSource(language, text, { path, files, allTestCode: true });
  return source && definitionsIn(source);
}

/** Parses each file of a tree once. */
export class Sources {
  readonly #parsed = new Map<string, Promise<Source | undefined>>();

  constructor(
    readonly files: Files,
    private readonly languages: Languages,
    private readonly isAllTestCode: (path: string) => Promise<boolean>,
  ) {}

  get(path: string): Promise<Source | undefined> {
    const source = this.#parsed.get(path) ?? this.#parse(path);
    this.#parsed.set(path, source);
    return source;
  }

  async #parse(path: string): Promise<Source | undefined> {
    const language = this.languages.of(path);
    const text = language && await this.files.text(path);
    if (text === undefined) return undefined;
    const allTestCode = await this.isAllTestCode(path);
    return parseSource(language, text, { path, files: this.files, allTestCode });
  }
}
