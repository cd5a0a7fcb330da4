// Tells code that serves the tests from the product's. That only tests import a module says little,
// as it holds for all that a library exports: something else has to point the same way.
import { fileNameOf, folderOf, stemOf } from "../../base/paths.ts";
import type { Source } from "../../syntax/language.ts";
import type { Change, ChangedFile } from "../change.ts";
import { givesOnlyInput } from "./inputs.ts";
import type { Mentions } from "./mentions.ts";
import { doubtful, isMarkedForTests, support, type Use } from "./use.ts";

const HELPING =
  /(^|[/._-])(factories|fixtures?|fakes?|stubs?|mocks?|test[-_]?(data|setup|kit|lib|env))([/._-]|$)/i;

const MANY_FILES = 30;

/** Of a cosmetic change, it only matters whether the file is test support. */
export async function useOfCode(
  change: Change,
  mentions: Mentions,
  file: ChangedFile,
  isCosmetic: boolean,
): Promise<Use | undefined> {
  const { kinds, files } = change;
  const { path } = file;
  const isSetUp = await mentions.isSetUpFile(path);
  const isMarked = isMarkedForTests(path);
  const isHelping = isMarked || HELPING.test(path);
  const isOnlyCode = !files.some((other) =>
    other !== file && other.holdsFix && kinds.isCode(other.path)
  );
  const isPlain = !isSetUp && !isHelping && !kinds.isLocalSetting(path);
  if (isPlain && (isOnlyCode || isCosmetic)) return undefined;

  // A search of the product for each of many files would only ever reword most of their reasons.
  if (isPlain && files.length > MANY_FILES && !await mayBeInput(change, mentions, path)) {
    return undefined;
  }
  const isTested = hasOwnTests(change, path);
  if (!isSetUp && !isHelping && isTested) return undefined;
  const users = await usersOf(change, mentions, path);
  if (isSetUp && (isHelping || !(users.product || isTested))) {
    return support("the runner's settings name it");
  }
  if (isHelping && isTested) {
    return doubtful("it is named as test support, but has tests of its own", "fix");
  }
  if (isMarked && users.product) {
    return doubtful(
      `it is named for tests, but ${users.product} uses it`,
      isMarkedForTests(fileNameOf(path)) ? undefined : "fix",
    );
  }
  // The files of a package use each other without a word.
  if (
    isHelping && users.product && kinds.codeKindOf(path)?.isAlwaysLoaded &&
    folderOf(users.product) === folderOf(path)
  ) {
    return doubtful("it is named as test support", "fix");
  }
  if (users.product) return { why: `${users.product} uses it` };
  if (isHelping) return support("it is named as test support, and no code but tests uses it");
  if (kinds.isLocalSetting(path) && users.tests.length === 0) {
    return doubtful("it configures a tool", "inert");
  }
  return isInputOf(change, users.tests, path)
    ? doubtful("only tests import it, for input to other code", "fix")
    : undefined;
}

function isInputOf(change: Change, tests: Source[], path: string): boolean {
  return tests.length > 0 &&
    tests.every((test) => givesOnlyInput(change, test, moduleNameOf(change, path)));
}

/** Goes by the tests alone. */
async function mayBeInput(change: Change, mentions: Mentions, path: string): Promise<boolean> {
  const name = moduleNameOf(change, path);
  const naming = [...await mentions.testTexts()].filter(([, text]) => text.includes(name));
  const tests = await Promise.all(naming.map(([test]) => change.sources.head.get(test)));
  const importing = tests.filter((test): test is Source => !!test?.language.reaches(test, path));
  return isInputOf(change, importing, path);
}

/** Whether a test file is named after it, or, where a folder is one module, lies beside it. */
export function isTestOf({ kinds }: Change, test: string, path: string): boolean {
  if (!kinds.isNamedAsTests(test)) return false;
  if (kinds.codeKindOf(path)?.isAlwaysLoaded && !HELPING.test(fileNameOf(path))) {
    return folderOf(test) === folderOf(path);
  }
  const [tested, own] = [test, path].map((each) =>
    fileNameOf(each).replace(/\.\w+$/, "").toLowerCase()
  );
  return tested !== own && tested!.replace(/^tests?[-_]|[-_.]?(tests?|(e2e-)?spec)$/, "") === own;
}

function hasOwnTests(change: Change, path: string): boolean {
  return change.head.paths.some((test) => isTestOf(change, test, path));
}

/** The word by which other code imports it. */
function moduleNameOf({ kinds }: Change, path: string): string {
  const isFolders = kinds.codeKindOf(path)?.isAlwaysLoaded ||
    /^(index|__init__|mod)$/.test(stemOf(path));
  return (isFolders && fileNameOf(folderOf(path))) || fileNameOf(path).replace(/\.\w+$/, "");
}

/** One file of the product that uses it, or else all the test code that does. */
async function usersOf(
  change: Change,
  mentions: Mentions,
  path: string,
): Promise<{ product?: string; tests: Source[] }> {
  const { sources, head, kinds, languages } = change;
  const name = moduleNameOf(change, path);
  const found = await mentions.holding([name]);
  const [word, whole] = [RegExp.escape(name), RegExp.escape(fileNameOf(path))];
  // In a string or a script, as a framework or a launcher is told of it.
  const named = new RegExp(`\\b${whole}\\b|["'][\\w.]+\\.${word}[.:"']|[\\w"'][./ ]${word}:\\w`);
  for (const user of found.product.filter((each) => each !== path && !HELPING.test(each))) {
    const text = await head.text(user) ?? "";
    if (!kinds.sharedSettingsOf(user) || !await mentions.isSetUpFile(path)) {
      if (named.test(text)) return { product: user, tests: [] };
    }
    if (!kinds.isCode(user)) continue;
    const source = await sources.head.get(user);
    const isUser = source && source.language === languages.of(path)
      ? source.language.reaches(source, path)
      : new RegExp(`\\b${word}\\b`, "i").test(text);
    if (isUser) return { product: user, tests: [] };
  }
  const tests = await Promise.all(found.tests.map((test) => sources.head.get(test)));
  return { tests: tests.filter((test): test is Source => !!test?.language.reaches(test, path)) };
}
