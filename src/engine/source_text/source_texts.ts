// The changed code as text: which tests show signs of reading it, and edits that change only that.
import { extname } from "@std/path/posix";
import { onceForEach } from "../../base/once_for_each.ts";
import { folderOf } from "../../base/paths.ts";
import { type TextEdit, wholeText } from "../../base/text_edit.ts";
import { diffTexts, type LineRange } from "../../git/diff.ts";
import type { Store } from "../../git/store.ts";
import type { Tree } from "../../git/tree.ts";
import type { FileKinds } from "../../syntax/file_kinds.ts";
import type { Source } from "../../syntax/language.ts";
import type { Languages } from "../../syntax/languages.ts";
import { asComment, disguised, respaced } from "../../syntax/rewording.ts";
import type { Sources } from "../../syntax/sources.ts";
import { childrenOf, descendants, field, parse } from "../../syntax/tree.ts";

export interface ChangedCode {
  store: Store;
  head: Tree;
  kinds: FileKinds;
  languages: Languages;
  sources: { head: Sources };
}

/** The product hands out what lies there, so its text is behaviour even if it is code. */
const TEMPLATE_FOLDER = /^_*(templates?|skeletons?|scaffolds?|stubs|static|assets|public)_*$/i;

/** A head's file that is there to be run. Undefined for data and templates. */
export async function codeAt(change: ChangedCode, path: string): Promise<Source | undefined> {
  const isTemplate = folderOf(path).split("/").some((folder) => TEMPLATE_FOLDER.test(folder));
  return isTemplate ? undefined : await change.sources.head.get(path);
}

/** The head's file with these lines respaced, and perhaps with dead code that linters object to. */
export function untidied(source: Source, lines: LineRange[], withDeadCode: boolean): TextEdit {
  const { path, text, root, language } = source;
  const ending = withDeadCode ? language.sourceText.untidyCode ?? "" : "";
  return wholeText(path, `${respaced(text, root, lines, language.sourceText)}${ending}\n\n\n`);
}

/** A file that does what `text` does, and reads like the head's. No text stands for no code. */
export async function inGuiseOf(store: Store, head: Source, text?: string): Promise<string> {
  const { sourceText, grammars } = head.language;
  if (text === undefined) {
    const [header] = sourceText.header ? descendants(head.root, sourceText.header) : [];
    return `${asComment(head.text.split(/\r?\n/), sourceText)}${header?.text ?? ""}\n`;
  }
  const root = await parse(grammars[extname(head.path)]!, text);
  return disguised(text, root, head.text, await diffTexts(store, text, head.text), sourceText);
}

/**
 * Whether a test file or any test helper shows a way to get at this text. That only
 * says whether an experiment is worth its run.
 */
export async function mayRead(
  { head, kinds, languages }: ChangedCode,
  testFile: string,
  source: Source,
): Promise<boolean> {
  const { path, language } = source;
  // To a test in another language, it is data.
  if (languages.of(testFile) !== language) return false;
  const { fileReaders, fileFinders, reflections } = language.sourceText;
  const readers = [...fileReaders, "grep"];
  const finders = [...fileFinders, ...[..."\"'`?"].map((end) => extname(path) + end)];
  const direct = reflections?.(() => declaredNames(source)) ?? [];
  const showsSigns = (text = ""): boolean => {
    const holds = (sign: string): boolean => text.includes(sign);
    return direct.some(holds) ||
      (readers.some(holds) && finders.some(holds));
  };
  const helpers = helpersIn(head, kinds).filter((each) => languages.of(each) === language);
  const texts = await Promise.all([testFile, ...helpers].map((each) => head.text(each)));
  return texts.some(showsSigns);
}

const knownHelpers = new WeakMap<Tree, string[]>();

/** It is asked for each pair of a changed file and a test file. */
function helpersIn(head: Tree, kinds: FileKinds): string[] {
  const helpers = knownHelpers.get(head) ??
    head.paths.filter((each) => kinds.isSupport(each) && kinds.isTestPath(each));
  knownHelpers.set(head, helpers);
  return helpers;
}

/** Goes from the functions to their names, as a file has far more identifiers than functions. */
const declaredNames = onceForEach(({ root }: Source): string[] => {
  const types = root.tree.language.types.filter((type) => /function|method|class/.test(type));
  const names = descendants(root, types).filter(({ isNamed }) => isNamed).flatMap((node) => {
    if (!node.type.includes("function")) return field(node, "name") ?? [];
    const { parent, previousNamedSibling: before } = node;
    const holder = parent?.lastNamedChild?.id === node.id ? parent : undefined;
    return [field(node, "name") ?? [], childrenOf(before), childrenOf(holder)].flat();
  });
  const plain = names.filter(({ type }) => /^((property|type)_)?identifier$/.test(type));
  return [...new Set(plain.map(({ text }) => text))];
});
