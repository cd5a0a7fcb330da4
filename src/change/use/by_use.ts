// Finds the test support among the files that their names would make part of the fix.
import { isProse, isRepositorySetting } from "../../syntax/file_kinds.ts";
import { haveSameCode, meaningComparer } from "../../syntax/meaning.ts";
import { obstacleInText } from "../../syntax/obstacles.ts";
import type { Change, ChangedFile } from "../change.ts";
import { useOfCode } from "./code_use.ts";
import { useOfData, useOfProse } from "./data_use.ts";
import { Mentions } from "./mentions.ts";
import { useOfBuildFile, useOfSettings } from "./shared_files.ts";
import type { Use } from "./use.ts";

/** The change's files, each with the role that its use gives it. */
export async function byUse(change: Change): Promise<ChangedFile[]> {
  const { files, roles, kinds } = change;
  const open = files.filter(({ role, path }) => role === "fix" && !roles.forced(path));
  const mentions = new Mentions(change, open);
  const uses = new Map<ChangedFile, Use | undefined>();
  for (const file of open) uses.set(file, await useOf(change, mentions, file));

  const isCertain = (file: ChangedFile): boolean => {
    const { holdsFix = file.holdsFix, doubt, alone } = uses.get(file) ?? {};
    return holdsFix && !doubt && !alone;
  };
  const hasCertainFix = files.some(isCertain);
  const settled = files.map((file) => {
    const { alone, ...use } = uses.get(file) ?? {};
    const { why, doubt } = { ...file, ...use };
    if (doubt === "support" && (!alone || hasCertainFix)) {
      return { ...file, ...use, why: `${why}, so a catch must not depend on it alone` };
    }
    if (!alone) return { ...file, ...use };
    return { ...file, ...use, doubt: alone === "inert" ? alone : undefined };
  });
  const manifests = settled.filter(({ path }) => kinds.isManifest(path) && !kinds.isLockFile(path));
  const isIdle = manifests.length > 0 && !manifests.some(({ holdsFix }) => holdsFix);
  return settled.map((file) =>
    isIdle && file.role === "fix" && kinds.isLockFile(file.path) && !roles.forced(file.path)
      ? {
        ...file,
        holdsFix: false,
        doubt: undefined,
        why: "it follows a manifest that holds no fix",
      }
      : file
  );
}

async function useOf(
  change: Change,
  mentions: Mentions,
  file: ChangedFile,
): Promise<Use | undefined> {
  const { kinds } = change;
  const { path } = file;
  if (isProse(path)) return useOfProse(mentions, file);
  if (isRepositorySetting(path)) {
    if (await mentions.ofName(path, "tests")) return { why: "a test reads it" };
    return { holdsFix: false, why: "settings of the repository, which hold no fix" };
  }
  const shared = await useOfSettings(change, file);
  if (shared) return shared;
  const isCode = kinds.isCode(path) || file.head?.mode === "100755";
  const cosmetic: Use | undefined = await isCosmetic(change, file)
    ? { doubt: "inert", why: "only its comments or layout changed" }
    : undefined;
  const use: Use | undefined = kinds.isManifest(path)
    ? await useOfBuildFile(change, file) ??
      { doubt: "inert", why: "it lists dependencies" }
    : isCode
    ? await useOfCode(change, mentions, file, cosmetic !== undefined)
    : await useOfBuildFile(change, file) ?? await useOfData(change, mentions, file);
  return use?.role ? use : cosmetic ?? use;
}

async function isCosmetic(
  change: Change,
  { path, status, base, head }: ChangedFile,
): Promise<boolean> {
  if (status !== "modified" || base!.mode !== head!.mode) return false;
  const [before, after] = await Promise.all([change.base.text(path), change.head.text(path)]);
  if (before === undefined || after === undefined) return false;
  const compare = meaningComparer(path, change.languages, change.kinds);
  if (!compare) {
    const mark = change.kinds.commentSyntaxOf(path)?.mark;
    return mark !== undefined && haveSameCode(before.split("\n"), after.split("\n"), mark);
  }
  if (obstacleInText(before) || obstacleInText(after)) return false;
  const { isSame, parses: [, parses] } = await compare(before, after);
  return parses && isSame;
}
