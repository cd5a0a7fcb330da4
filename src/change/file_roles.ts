// Gives each changed file its role: by the options and its name, and then by what uses it.
import type { FileDiff } from "../git/diff.ts";
import type { Tree } from "../git/tree.ts";
import type { FileRole } from "../model/report.ts";
import { isProse } from "../syntax/file_kinds.ts";
import { haveSameFingerprint } from "../syntax/fingerprint.ts";
import { Sources } from "../syntax/sources.ts";
import type { Change, ChangedFile } from "./change.ts";
import type { Roles } from "./roles.ts";
import { byUse } from "./use/by_use.ts";

type Trees = Omit<Change, "files" | "roles" | "sources" | "warnings">;

export async function withRoles(trees: Trees, roles: Roles, diffs: FileDiff[]): Promise<Change> {
  const named = changeOf(trees, roles);
  for (const diff of diffs) {
    for (const part of await splitAcrossRoles(named, diff)) {
      named.files.push(await byName(named, part));
    }
  }
  const files = await byUse(named);
  const support = files.filter(({ role }, index) =>
    role === "test" && named.files[index]!.role !== "test"
  );
  if (support.length === 0) return { ...named, files };
  // What turned out to be test code has to be read anew, as such.
  const paths = support.flatMap(({ path, basePath }) => [path, basePath]);
  return { ...changeOf(trees, roles.withSupport(paths)), files };
}

export function changeOf(trees: Trees, roles: Roles): Change {
  const sourcesOf = (tree: Tree): Sources =>
    new Sources(tree, trees.languages, (path) => roles.isTestSide(path, tree));
  const sources = { base: sourcesOf(trees.base), head: sourcesOf(trees.head) };
  return { ...trees, files: [], roles, sources, warnings: [] };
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

async function byName(change: Change, diff: FileDiff): Promise<ChangedFile> {
  const { roles, sources, kinds } = change;
  const { path } = diff;
  const as = (role: FileRole, why: string, holdsFix = false): ChangedFile => ({
    ...diff,
    role,
    why,
    holdsFix,
  });
  const forced = roles.forced(path);
  if (forced) return as(forced, "the options say so", forced === "fix");
  if (await roles.isTestSide(path, diff.head ? change.head : change.base)) {
    return as(
      "test",
      kinds.isRunnerConfig(path) ? "a runner's settings" : "its name or place is that of tests",
    );
  }
  if (isProse(path)) return as("fix", "prose, which holds no fix");
  const inline = change.languages.of(path)?.inlineTests;
  const head = inline && await sources.head.get(path);
  const base = head && await sources.base.get(diff.basePath);
  if (!inline || !head || ![base, head].some((source) => source?.declarations.length)) {
    return as("fix", "nothing shows that only tests use it", true);
  }
  const isSameCode = diff.status === "modified" && base &&
    haveSameFingerprint(
      { root: base.root, tokens: inline.withoutTests(base) },
      { root: head.root, tokens: inline.withoutTests(head) },
    );
  return isSameCode
    ? as("mixed", "only the tests in it changed")
    : as("mixed", "it holds tests beside its code", true);
}
