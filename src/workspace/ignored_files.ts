// Chooses the git-ignored files of the checkout that a workspace needs too.
import { join } from "@std/path";
import { followed } from "../base/folders.ts";
import { globMatcher } from "../base/globs.ts";
import { fileNameOf, folderOf, stemOf } from "../base/paths.ts";
import { someOf } from "../base/words.ts";
import type { Repository } from "../git/repository.ts";
import { BuiltFiles } from "./built_files.ts";
import type { WorkspaceSource } from "./source.ts";

export interface IgnoredFile {
  path: string;
  /** It may have been made from the fix, so that the red run would still have the fix. */
  suspect: boolean;
}

/** A file, or a whole folder, that git ignores. */
interface Group {
  path: string;
  files: string[];
}

/** What is larger comes only by `--copy`. */
const SMALL = { files: 2000, bytes: 64 * 1024 * 1024 };

export async function chooseIgnoredFiles(source: WorkspaceSource): Promise<IgnoredFile[]> {
  const { repository, change, options, warn } = source;
  const entries = await ignoredEntries(repository);
  const built = new BuiltFiles(change);
  const asked = await askedFor(source, entries);
  const imported = (await importedAmong(source, smallCode(source, entries, built), built))
    // What `--setup` builds anew must not be there already.
    .filter((path) => !options.setup || !built.couldHoldFix(path));
  const builds = await buildsOfOtherPackages(source, entries, built);
  const chosen = [...new Set([...asked, ...imported, ...builds])]
    .filter((path) => !change.head.has(path))
    .map((path) => ({ path, suspect: !builds.has(path) && built.couldHoldFix(path) }));
  const suspects = chosen.filter(({ suspect }) => suspect).map(({ path }) => path);
  if (suspects.length > 0) {
    warn(
      `Git ignores ${someOf(suspects)}, so both runs got the checkout's copy, which could hold ` +
        "the fix. If it is built from the changed files, have --setup build it for each side.",
    );
  }
  return chosen;
}

/** The files that git ignores. A folder stands for all that it holds, and ends in a slash. */
export async function ignoredEntries(repository: Repository): Promise<string[]> {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const entries: string[] = [];
  for (const entry of await repository.git.records(listing)) {
    // Of a folder that is ignored only through its contents, git lists those too.
    const last = entries.at(-1);
    if (!last?.endsWith("/") || !entry.startsWith(last)) entries.push(entry);
  }
  return entries;
}

async function askedFor(source: WorkspaceSource, entries: string[]): Promise<string[]> {
  const { repository: { root }, change, options, warn } = source;
  const asked: string[][] = [];
  for (const glob of options.copy) {
    const matches = await globMatcher([glob]);
    const enters = (folder: string): boolean =>
      matches(folder) || glob.split("/").includes(fileNameOf(folder)) ||
      !isInstalled(source, folder);
    const found = entries.flatMap((entry) => [...filesAt(root, entry, enters)])
      .map(({ path }) => path).filter(matches);
    if (found.length === 0 && !change.head.paths.some(matches)) {
      warn(`--copy ${glob} matches no git-ignored file in the checkout.`);
    }
    asked.push(found);
  }
  return asked.flat();
}

function smallCode(source: WorkspaceSource, entries: string[], built: BuiltFiles): Group[] {
  const { kinds } = source.change;
  return entries.flatMap((entry): Group[] => {
    const path = entry.replace(/\/$/, "");
    if (entry === path && !built.isCode(path)) return [];
    if (kinds.isNamedAsTests(path) || kinds.isLocalSetting(path)) return [];
    if (fileNameOf(path) === "build") return loadedFromBuild(source, path);
    if (built.isBuildFolder(entry)) return [];
    const files = filesIfSmall(source, path);
    const hasCode = files.some((file) => built.isCode(file));
    return hasCode && !built.isBuild(path, files) ? [{ path, files }] : [];
  });
}

function filesIfSmall(source: WorkspaceSource, path: string): string[] {
  const files: string[] = [];
  let bytes = 0;
  for (
    const file of filesAt(source.repository.root, path, (folder) => !isInstalled(source, folder))
  ) {
    bytes += file.size;
    if (files.push(file.path) > SMALL.files || bytes > SMALL.bytes) return [];
  }
  return files;
}

async function buildsOfOtherPackages(
  source: WorkspaceSource,
  entries: string[],
  built: BuiltFiles,
): Promise<Set<string>> {
  const { change, options } = source;
  if (options.setup) return new Set();
  const folders = entries.filter((entry) => entry.endsWith("/")).map((entry) => entry.slice(0, -1))
    .filter((folder) => !change.kinds.isInstalledFolder(folder));
  const wanted: string[] = [];
  for (const [builds, outputs] of Map.groupBy(folders, (each) => built.packageBuildsAt(each))) {
    const packages = await builds?.clearOfFix(change);
    wanted.push(...outputs.filter((folder) => packages?.has(folderOf(folder))));
  }
  return new Set(wanted.flatMap((folder) => filesIfSmall(source, folder)));
}

function loadedFromBuild(
  { repository, change: { kinds } }: WorkspaceSource,
  build: string,
): Group[] {
  return kinds.code.filter(({ loadedFrom }) => loadedFrom).flatMap((kind) => {
    const place = `${build}/${kind.loadedFrom}`;
    return [...filesAt(repository.root, place, (folder) => folder === place)]
      .filter(({ path }) => kinds.codeKindOf(path) === kind)
      .map(({ path }) => ({ path, files: [path] }));
  });
}

/** The files of the groups that the code names, directly or through another of them. */
async function importedAmong(
  source: WorkspaceSource,
  groups: Group[],
  built: BuiltFiles,
): Promise<string[]> {
  const { repository, change } = source;
  // A version stamp is not worth a search of all the code.
  const isWanted = (path: string): boolean =>
    change.kinds.codeKindOf(path)?.isAlwaysLoaded || built.isVersionStamp(path);
  const doubtful = groups.filter(({ path }) => !isWanted(path)).map(({ path }) => stemOf(path));
  const globs = [
    ...change.kinds.code.flatMap(({ extensions }) => extensions).map((extension) =>
      `*.${extension}`
    ),
    "*.toml",
    ...change.kinds.conventions.flatMap(({ packageBuilds }) =>
      packageBuilds ? `*${packageBuilds.manifest}` : []
    ),
  ];
  const named = await change.head.wordsUsed(doubtful, globs);
  const imported = new Set(groups.filter(({ path }) => isWanted(path) || named.has(stemOf(path))));
  for (const { path, files } of imported) {
    const neighbours = groups.filter((other) =>
      !imported.has(other) && folderOf(other.path) === folderOf(path)
    );
    for (const file of neighbours.length > 0 ? files.filter((each) => built.isCode(each)) : []) {
      const text = await Deno.readTextFile(join(repository.root, file)).catch(() => "");
      for (const other of neighbours) if (text.includes(stemOf(other.path))) imported.add(other);
    }
  }
  return [...imported].flatMap(({ files }) => files);
}

function isInstalled({ repository, change: { kinds } }: WorkspaceSource, folder: string): boolean {
  const marks = kinds.conventions.flatMap(({ environmentMarks = [] }) => environmentMarks);
  return kinds.isInstalledFolder(folder) ||
    [".git", ...marks].some((mark) => followed(join(repository.root, folder, mark)));
}

/** The file at `entry`, or the files under it. Links count as what they point to. */
function* filesAt(
  root: string,
  entry: string,
  enters: (folder: string) => boolean,
  above: string[] = [],
): Generator<{ path: string; size: number }> {
  const path = entry.replace(/\/$/, "");
  const info = followed(join(root, path));
  if (info?.isFile) yield { path, size: info.size };
  if (!info?.isDirectory || fileNameOf(path) === ".git" || !enters(path)) return;
  const real = Deno.realPathSync(join(root, path));
  if (above.includes(real)) return;
  for (const name of namesIn(real)) {
    yield* filesAt(root, `${path}/${name}`, enters, [...above, real]);
  }
}

/** What the user may not read, such as a database's folder, is nothing that their tests import. */
function namesIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
  } catch {
    return [];
  }
}
