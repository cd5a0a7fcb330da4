// The change under review: two trees, and the role of each file that differs.
import { resolve } from "@std/path";
import { pathWithin } from "../base/paths.ts";
import type { Session } from "../commands/task.ts";
import { isManifest } from "../engine/manifests.ts";
import { diffTrees, type FileDiff } from "../git/diff.ts";
import { defaultBranch, oneCommit, type Range, resolveRange } from "../git/range.ts";
import { snapshotIndex, snapshotWorkingTree } from "../git/snapshot.ts";
import type { Tree } from "../git/tree.ts";
import { CONFIG_FILE } from "../model/config_file.ts";
import type { FileRole } from "../model/report.ts";
import { isProse } from "../syntax/conventions.ts";
import { languageOf, Sources } from "../syntax/languages.ts";
import { startSyntaxEarly } from "../syntax/tree.ts";
import { Roles } from "./roles.ts";
import { readSelectors, type Selector } from "./selectors.ts";

export interface ChangedFile extends FileDiff {
  role: FileRole;
  /** Some of the fix is in it: it is neither prose, nor changed in its tests alone. */
  holdsFix: boolean;
}

export interface Change {
  range: Range;
  base: Tree;
  head: Tree;
  files: ChangedFile[];
  roles: Roles;
  /** What `--test` names. */
  selectors: Selector[];
  sources: { base: Sources; head: Sources };
}

export async function readChange(session: Session): Promise<Change> {
  const { repository, options } = session;
  const change = await changeIn(session, await resolveRange(repository, options));
  const { range, base, head, staged } = options;
  if (range?.endsWith("..")) await mentionUncommittedWork(session, change);
  const named = staged || [range, base, head].some((name) => name !== undefined);
  if (
    named || change.files.some(isWork) || !change.range.commit || await defaultBranch(repository)
  ) return change;
  return changeIn(session, await oneCommit(repository, "HEAD"));
}

/** Code or a test, and not prose, our settings, or a file that the shell sends our output to. */
function isWork({ path, role, status }: ChangedFile): boolean {
  const isOutput = status === "added" && /\.(txt|log|out|json|html|sarif)$/.test(path) &&
    !isManifest(path);
  return path !== CONFIG_FILE && !(role === "fix" && (isProse(path) || isOutput));
}

async function changeIn(session: Session, range: Range): Promise<Change> {
  const { store } = session;
  startSyntaxEarly();
  const [base, head] = await Promise.all([
    (range.base ? store.treeOf(range.base) : store.emptyTree()).then((id) => store.tree(id)),
    headTree(session, range).then((id) => store.tree(id)),
  ]);
  const selectors = await readSelectors(session, head);
  const roles = await Roles.of(session.options, selectors.map(({ file }) => file), base);
  const sourcesOf = (tree: Tree): Sources =>
    session.own(new Sources(tree, (path) => roles.isTestSide(path, tree)));
  const sources = { base: sourcesOf(base), head: sourcesOf(head) };
  const change: Change = { range, base, head, files: [], roles, selectors, sources };
  for (const diff of await diffTrees(store, base.id, head.id)) {
    for (const part of await splitAcrossRoles(change, diff)) {
      change.files.push(await withRole(change, part));
    }
  }
  return change;
}

function headTree(session: Session, range: Range): Promise<string> {
  if (range.head === "commit") return session.store.treeOf(range.commit!);
  if (range.head === "index") return snapshotIndex(session.repository, session.store);
  return workingTree(session);
}

function workingTree({ repository, store, options }: Session): Promise<string> {
  const reports = [options.json, options.markdown, options.html, options.sarif]
    .flatMap((file) => file === undefined ? [] : pathWithin(repository.root, resolve(file)) ?? []);
  return snapshotWorkingTree(repository, store, reports);
}

async function mentionUncommittedWork(session: Session, change: Change): Promise<void> {
  // An unresolved merge has no snapshot, and is uncommitted work all the same.
  if (await workingTree(session).catch(() => undefined) === change.head.id) return;
  const base = session.options.range!.replace(/\.+$/, "") || "HEAD";
  session.warn(`Uncommitted work is left out. To take it in, use --base ${base}.`);
}

/** A file that moved between the code and the tests is a deletion on one side, and new on the other. */
async function splitAcrossRoles(
  { roles, base, head }: Change,
  diff: FileDiff,
): Promise<FileDiff[]> {
  const { path, basePath } = diff;
  if (diff.status !== "renamed") return [diff];
  if (await roles.isTestSide(path, head) === await roles.isTestSide(basePath, base)) return [diff];
  return [
    { path: basePath, basePath, status: "deleted", base: diff.base },
    { path, basePath: path, status: "added", head: diff.head },
  ];
}

async function withRole(change: Change, diff: FileDiff): Promise<ChangedFile> {
  const { roles, sources } = change;
  const forced = roles.forced(diff.path);
  if (forced) return { ...diff, role: forced, holdsFix: forced === "fix" };
  if (await roles.isTestSide(diff.path, diff.head ? change.head : change.base)) {
    return { ...diff, role: "test", holdsFix: false };
  }
  const inline = languageOf(diff.path)?.inlineTests;
  const head = inline && await sources.head.get(diff.path);
  if (!inline || !head) return { ...diff, role: "fix", holdsFix: !isProse(diff.path) };
  const base = await sources.base.get(diff.basePath);
  const holdsTests = [base, head].some((source) => source?.declarations.length);
  if (!holdsTests) return { ...diff, role: "fix", holdsFix: true };
  const sameCode = diff.status === "modified" && base &&
    inline.withoutTests(base) === inline.withoutTests(head);
  return { ...diff, role: "mixed", holdsFix: !sameCode };
}
