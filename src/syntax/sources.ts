// Parses files, and finds their tests.
import { extname } from "@std/path/posix";
import { type Files, isRegularFile, type Tree } from "../git/tree.ts";
import type { Language, Place, Source, TestDeclaration, TestDefinition } from "./language.ts";
import type { Languages } from "./languages.ts";
import { type Obstacle, obstacleInNesting, obstacleInText, UNKNOWN_ENCODING } from "./obstacles.ts";
import { field, type Node, parse } from "./tree.ts";

/** Undefined without a language, and for a file that cannot be parsed. */
export async function parseSource(
  language: Language | undefined,
  text: string,
  place: Place,
): Promise<Source | undefined> {
  return language && (await readSource(language, text, place)).source;
}

/** A file has neither if its tests are of an unknown kind. */
export interface Reading {
  source?: Source;
  obstacle?: Obstacle;
}

async function readSource(language: Language, text: string, place: Place): Promise<Reading> {
  const { source, obstacle } = await readCode(language, text, place.path);
  const declarations = source && await language.declarations(source.root, place);
  return declarations ? { source: { ...source, declarations } } : { obstacle };
}

/** Looks for no tests. Of a file that only has code embedded, the source is that code. */
export async function readCode(language: Language, file: string, path: string): Promise<Reading> {
  const inText = obstacleInText(file);
  if (inText) return { obstacle: inText };
  const own = language.grammars[extname(path)];
  const { text, grammar } = own ? { text: file, grammar: own } : language.embedded!.codeIn(file);
  const root = await parse(grammar, text);
  const obstacle = obstacleInNesting(root);
  return obstacle ? { obstacle } : { source: { path, text, root, language, declarations: [] } };
}

export function testsIn(source: Source | undefined): TestDeclaration[] {
  return (source?.declarations ?? []).filter((declaration) => declaration.kind === "test");
}

/** Where a test is a function: the name that it is given. */
export function ownNames({ nodes }: TestDeclaration): Node[] {
  return nodes.flatMap((node) => field(node, "name") ?? []);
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
  readonly #parsed = new Map<string, Promise<Reading>>();

  constructor(
    readonly files: Tree,
    private readonly languages: Languages,
    private readonly isAllTestCode: (path: string) => Promise<boolean>,
  ) {}

  async get(path: string): Promise<Source | undefined> {
    return (await this.#reading(path)).source;
  }

  /** Why `get` gives nothing for a file of a known language. */
  async obstacleIn(path: string): Promise<Obstacle | undefined> {
    return (await this.#reading(path)).obstacle;
  }

  #reading(path: string): Promise<Reading> {
    const reading = this.#parsed.get(path) ?? this.#parse(path);
    this.#parsed.set(path, reading);
    return reading;
  }

  async #parse(path: string): Promise<Reading> {
    const language = this.languages.of(path);
    if (!language || !isRegularFile(this.files.entries.get(path))) return {};
    const text = await this.files.text(path);
    if (text === undefined) return { obstacle: UNKNOWN_ENCODING };
    const allTestCode = await this.isAllTestCode(path);
    return readSource(language, text, { path, files: this.files, allTestCode });
  }
}
