// Separates what a settings file or a build file says of the tests from the rest of it.
import { fileNameOf, foldersAbove, isUnder, stemOf } from "../../base/paths.ts";
import { diffTexts } from "../../git/diff.ts";
import type { Change, ChangedFile } from "../change.ts";
import type { Use } from "./use.ts";

export async function useOfSettings(change: Change, file: ChangedFile): Promise<Use | undefined> {
  const settings = change.kinds.sharedSettingsOf(file.path);
  if (!settings) return undefined;
  const [base = "", head] = await textsOf(change, file);
  const compared = head === undefined ? undefined : await settings.compare(base, head, file.path);
  if (!compared) return { why: "it holds the product's settings" };
  const { purposes, withTestSettings: redText } = compared;
  const holdsFix = !purposes.isSubsetOf(new Set(["tests", "tools"]));
  const doubt = holdsFix && !purposes.has("product") ? "inert" : undefined;
  if (purposes.has("tests")) {
    const why = holdsFix
      ? "its settings for the tests stay, and the rest is reverted"
      : "its settings for the tests changed, and none for the product";
    return { role: "mixed", holdsFix, doubt, redText, why };
  }
  const why = doubt
    ? `only its ${purposes.has("dependencies") ? "dependencies" : "metadata"} changed`
    : holdsFix
    ? "the product's settings changed"
    : "only what developers use changed, which holds no fix";
  return { holdsFix, doubt, why };
}

/** A hunk that tells the build of a test file which comes or goes belongs to the tests. */
export async function useOfBuildFile(change: Change, file: ChangedFile): Promise<Use | undefined> {
  const [coming, going] = [namesOfTests(change, "head"), namesOfTests(change, "base")];
  if (file.status !== "modified" || coming.length + going.length === 0) return undefined;
  const [base = "", head = ""] = await textsOf(change, file);
  if (!names(head, coming) && !names(base, going)) return undefined;
  const [before, after] = [base, head].map((text) => text.split(/(?<=\n)/)) as [string[], string[]];
  const diffs = await diffTexts(change.store, base, head);
  const others = diffs.filter(({ base, head }) =>
    !names(after.slice(head.start, head.end).join(""), coming) &&
    !names(before.slice(base.start, base.end).join(""), going)
  );
  if (others.length === diffs.length) return undefined;
  for (const { base, head } of others.toReversed()) {
    after.splice(head.start, head.end - head.start, ...before.slice(base.start, base.end));
  }
  return {
    role: "mixed",
    holdsFix: others.length > 0,
    redText: after.join(""),
    why: "the lines that name the changed tests stay",
  };
}

function textsOf(
  { base, head }: Change,
  { path, basePath }: ChangedFile,
): Promise<(string | undefined)[]> {
  return Promise.all([base.text(basePath), head.text(path)]);
}

/** Of the test code that only this side has: each file's stem, and any folder that is all such. */
function namesOfTests(change: Change, side: "base" | "head"): string[] {
  const other = side === "head" ? change.base : change.head;
  return change.files.filter((file) =>
    file.role === "test" && file[side] && file.status !== "modified"
  )
    .map(({ path, basePath }) => side === "head" ? path : basePath)
    .filter((path) => change.kinds.isCode(path))
    .flatMap((path) => {
      const folders = foldersAbove(path).filter((folder) =>
        !other.paths.some((each) => isUnder(folder, each))
      );
      const stem = stemOf(path);
      return [/test|spec/i.test(stem) ? stem : fileNameOf(path), ...folders.map(fileNameOf)];
    });
}

function names(text: string, words: string[]): boolean {
  return words.some((word) =>
    word !== "" && new RegExp(`(?<!\\w)${RegExp.escape(word)}(?!\\w)`).test(text)
  );
}
