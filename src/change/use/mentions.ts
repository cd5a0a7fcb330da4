// Searches the tests, the product and the runners' settings for mentions of changed files.
import { fileNameOf, folderOf, foldersAbove, stemOf } from "../../base/paths.ts";
import { isProse, isRepositorySetting } from "../../syntax/file_kinds.ts";
import { fingerprint } from "../../syntax/fingerprint.ts";
import type { Change, ChangedFile } from "../change.ts";
import { isMarkedForTests } from "./use.ts";

export type Side = "tests" | "product";

export class Mentions {
  readonly #searched = new Map<string, Promise<Record<Side, string[]>>>();
  readonly #answers = new Map<string, Promise<string | undefined>>();
  #codeFolders?: Set<string>;
  #setUpValues?: Promise<string[]>;
  #naming?: Promise<Record<Side, string[]>>;
  #testTexts?: Promise<Map<string, string>>;

  constructor(private readonly change: Change, private readonly files: ChangedFile[]) {}

  /** A file of this side that gives the file's whole name. */
  ofName(path: string, side: Side): Promise<string | undefined> {
    return this.#find(path, side, `(?<![\\w-])${RegExp.escape(fileNameOf(path))}(?![\\w-]|\\.\\w)`);
  }

  /** One that gives its stem as a part of a path, or names a test after it. */
  ofStem(path: string): Promise<string | undefined> {
    const names = testNamesIn(path).map(RegExp.escape);
    return this.#find(
      path,
      "tests",
      [asPathPart(stemOf(path)), ...names.map((name) => `\\b${name}\\b`)].join("|"),
    );
  }

  /** One that names a folder around it which holds no code. */
  async ofFolder(path: string, side: Side): Promise<string | undefined> {
    for (const folder of this.#dataFolders(path)) {
      const found = await this.#find(path, side, asPathPart(fileNameOf(folder)));
      if (found) return found;
    }
  }

  /** It lies at the top of the repository, or under a top folder that holds the product's code. */
  isAmongCode(path: string): boolean {
    return !path.includes("/") || this.#holdsCode(path.split("/")[0]!);
  }

  /** The files that hold a word anywhere. */
  holding(words: string[]): Promise<Record<Side, string[]>> {
    const key = words.join("\0");
    if (!this.#searched.has(key)) this.#searched.set(key, this.#search(words));
    return this.#searched.get(key)!;
  }

  /** All the test code, by path. */
  testTexts(): Promise<Map<string, string>> {
    const { head, kinds, roles } = this.change;
    return this.#testTexts ??= Promise.all(
      head.paths.filter((path) => kinds.isCode(path) && roles.mayHoldTestCode(path)).map(async (
        path,
      ) => [path, await head.text(path) ?? ""] as const),
    ).then((all) => new Map(all));
  }

  /** Whether a runner is told to load the file for the tests. */
  async isSetUpFile(path: string): Promise<boolean> {
    const parts = path.replace(/(?<=[^/])\.\w+$/, "").split("/");
    return (await (this.#setUpValues ??= this.#readSetUpValues())).some((value) => {
      if (path === value || path.endsWith(`/${value}`)) return true;
      // A module is named without its extension, and perhaps with dots.
      const named = value.split(/[/.]/);
      return this.change.kinds.isCode(path) && (named.length > 1 || parts.length === 1) &&
        named.join("/") === parts.slice(-named.length).join("/");
    });
  }

  #find(path: string, side: Side, pattern: string): Promise<string | undefined> {
    const search = async (): Promise<string | undefined> => {
      const wanted = new RegExp(pattern, "m");
      for (const file of (await (this.#naming ??= this.#search(this.#words())))[side]) {
        if (file !== path && wanted.test(await this.change.head.text(file) ?? "")) return file;
      }
    };
    const key = `${side} ${pattern}`;
    if (!this.#answers.has(key)) this.#answers.set(key, search());
    return this.#answers.get(key)!;
  }

  /** One search serves all the changed files that are no code. */
  #words(): string[] {
    const paths = this.files.map(({ path }) => path).filter((path) =>
      !this.change.kinds.isCode(path)
    );
    return [
      ...new Set(
        paths.flatMap((
          path,
        ) => [stemOf(path), ...testNamesIn(path), ...this.#dataFolders(path).map(fileNameOf)]),
      ),
    ];
  }

  async #search(words: string[]): Promise<Record<Side, string[]>> {
    const { head, roles, kinds } = this.change;
    const found: Record<Side, string[]> = { tests: [], product: [] };
    for (const path of await head.containing(words)) {
      if (
        isProse(path) || isRepositorySetting(path) || kinds.isLockFile(path) ||
        kinds.isRunnerConfig(path)
      ) continue;
      const isTest = await roles.isTestSide(path, head);
      if (isTest || await this.#holdsInlineMention(path, words)) found.tests.push(path);
      else if (!isMarkedForTests(path)) found.product.push(path);
    }
    return found;
  }

  /** Whether a source file has these words in its inline tests alone. */
  async #holdsInlineMention(path: string, words: string[]): Promise<boolean> {
    const inline = this.change.languages.of(path)?.inlineTests;
    const source = inline && await this.change.sources.head.get(path);
    if (!inline || !source?.declarations.length) return false;
    const code = fingerprint([source.root], inline.withoutTests(source));
    return !words.some((word) => new RegExp(`\\b${RegExp.escape(word)}\\b`).test(code));
  }

  #dataFolders(path: string): string[] {
    return foldersAbove(path).filter((folder) => folder !== "" && !this.#holdsCode(folder));
  }

  #holdsCode(folder: string): boolean {
    const { head, kinds } = this.change;
    this.#codeFolders ??= new Set(
      [...new Set(head.paths.filter((path) => kinds.isCode(path)).map(folderOf))]
        .flatMap((each) => foldersAbove(`${each}/`)),
    );
    return this.#codeFolders.has(folder);
  }

  async #readSetUpValues(): Promise<string[]> {
    const { head, kinds } = this.change;
    const above = new Set(this.files.flatMap(({ path }) => foldersAbove(path)));
    const settings = head.paths.filter((path) =>
      above.has(folderOf(path)) && (kinds.isRunnerConfig(path) || kinds.sharedSettingsOf(path))
    );
    const keys = kinds.conventions.flatMap(({ setUpKeys = [] }) => setUpKeys);
    const texts = await Promise.all(settings.map(async (path) => {
      const text = await head.text(path) ?? "";
      return await kinds.sharedSettingsOf(path)?.testsPartOf?.(text) ?? text;
    }));
    return texts.flatMap((text) => valuesOf(keys, text));
  }
}

/** Recordings and golden files are named after their test, as in `Shop.test_total[1].yaml`. */
function testNamesIn(path: string): string[] {
  return fileNameOf(path).split(/[.[]/).filter((part) => /^test./i.test(part));
}

/** Between quotes or slashes, or the start of a path in a script. */
function asPathPart(word: string): string {
  const part = RegExp.escape(word);
  return `["'\`/]${part}["'\`/]|["'\`]${part}\\.\\w+["'\`]|[\\s=:]${part}/`;
}

/** As in `transform`, where it is a pattern for the files to treat. */
const KEY_IN_OBJECT = /(["'])[^"']*\1\s*:/g;

/** Settings come as JSON, YAML, INI, code and command lines, in all of which a value follows its key. */
function valuesOf(keys: string[], text: string): string[] {
  const key = `(?<![\\w])(?:${keys.map(RegExp.escape).join("|")})["']?(?:\\s*[:=]\\s*| +)`;
  const value = /\[[^\]]*\]|\{[^}]*\}|(?:-\s+\S+\s*)+|\S+/.source;
  return [...text.matchAll(new RegExp(`${key}(${value})`, "g"))]
    .flatMap(([, values]) => values!.replace(KEY_IN_OBJECT, "").match(/[\w@./-]+/g) ?? [])
    .map((path) => path.replace(/^(\.{0,2}\/)+/, ""));
}
