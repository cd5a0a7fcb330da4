// Reads the change that the options name, and gives each file its role.
import { resolve } from "@std/path";
import { pathWithin } from "../base/paths.ts";
import type { Context } from "../engine/context.ts";
import { diffTrees } from "../git/diff.ts";
import { defaultBranch, oneCommit, type Range, resolveRange } from "../git/range.ts";
import { snapshotIndex, snapshotWorkingTree } from "../git/snapshot.ts";
import { CONFIG_FILE } from "../model/config_file.ts";
import { isProse } from "../syntax/file_kinds.ts";
import { startSyntaxEarly } from "../syntax/tree.ts";
import type { Storage } from "../workspace/storage.ts";
import type { Change, ChangedFile } from "./change.ts";
import { withRoles } from "./file_roles.ts";
import { Roles } from "./roles.ts";
import { readSelectors } from "./selectors.ts";

export async function readChange(context: Context, storage: Storage): Promise<Change> {
  const { repository } = storage;
  const change = await changeIn(context, storage, await resolveRange(repository, context.options));
  const { range, base, head, staged } = context.options;
  if (range?.endsWith("..") && await hasUncommittedWork(context, storage, change)) {
    const start = range.replace(/\.+$/, "") || "HEAD";
    change.warnings.push(`Uncommitted work is left out. To take it in, use --base ${start}.`);
  }
  const named = staged || [range, base, head].some((name) => name !== undefined);
  const hasWork = change.files.some((file) => isWork(change, file));
  if (named || hasWork || !change.range.commit || await defaultBranch(repository)) return change;
  return changeIn(context, storage, await oneCommit(repository, "HEAD"));
}

/** Code or a test, and not prose, our settings, or a file that the shell sends our output to. */
function isWork({ kinds }: Change, { path, role, status }: ChangedFile): boolean {
  const isOutput = status === "added" && /\.(txt|log|out|json|html|sarif)$/.test(path) &&
    !kinds.isManifest(path);
  return path !== CONFIG_FILE && !(role === "fix" && (isProse(path) || isOutput));
}

async function changeIn(context: Context, storage: Storage, range: Range): Promise<Change> {
  const { options, ecosystems } = context;
  const { store, repository } = storage;
  startSyntaxEarly();
  const [before, after] = await Promise.all([
    (range.base ? store.treeOf(range.base) : store.emptyTree()).then((id) => store.tree(id)),
    headTree(context, storage, range).then((id) => store.tree(id)),
  ]);
  const [diffs, languages] = await Promise.all([
    diffTrees(store, before.id, after.id),
    ecosystems.languagesOf([...before.paths, ...after.paths]),
  ]);
  const base = before.withEncodings(languages.encodingOf);
  const head = after.withEncodings(languages.encodingOf);
  const selectors = await readSelectors(options.test, repository, head);
  const roles = await Roles.of(context, languages, selectors.map(({ file }) => file), base);
  const trees = { range, store, base, head, kinds: ecosystems.kinds, languages, selectors };
  return withRoles(trees, roles, diffs);
}

function headTree(context: Context, storage: Storage, range: Range): Promise<string> {
  if (range.head === "commit") return storage.store.treeOf(range.commit!);
  if (range.head === "index") return snapshotIndex(storage.repository, storage.store);
  return workingTree(context, storage);
}

function workingTree({ options }: Context, { repository, store }: Storage): Promise<string> {
  const reports = [options.json, options.markdown, options.html, options.sarif]
    .flatMap((file) => file === undefined ? [] : pathWithin(repository.root, resolve(file)) ?? []);
  return snapshotWorkingTree(repository, store, reports);
}

async function hasUncommittedWork(
  context: Context,
  storage: Storage,
  { head }: Change,
): Promise<boolean> {
  // An unresolved merge has no snapshot, and is uncommitted work all the same.
  return await workingTree(context, storage).catch(() => undefined) !== head.id;
}
