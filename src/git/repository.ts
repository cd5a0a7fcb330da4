// Finds the user's repository. We only ever read it.
import { join, resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { pathWithin } from "../base/paths.ts";
import { firstLine } from "../base/words.ts";
import { Git } from "./git.ts";

export interface Repository {
  /** The top of the user's checkout. */
  root: string;
  /** Where `--repo` points, as a repository path. */
  folder: string;
  /** The `.git` folder of this worktree. */
  gitDir: string;
  /** The `.git` folder that all of its worktrees share. */
  commonDir: string;
  indexFile: string;
  objectFormat: string;
  shallow: boolean;
  gitVersion: string;
  git: Git;
}

const QUESTIONS = [
  "--show-toplevel",
  "--absolute-git-dir",
  "--git-common-dir",
  "--show-object-format",
  "--is-shallow-repository",
];

export async function openRepository(path: string): Promise<Repository> {
  const start = await existingFolder(path);
  const git = Git.ofUser(start);
  const [gitVersion, found] = await Promise.all([
    supportedVersion(git),
    git.attempt(["rev-parse", ...QUESTIONS]),
  ]);
  if (found.code !== 0) throw new RedgreenError(whyNoRepository(start, found.stderr));
  const lines = found.stdout.split("\n").slice(0, -1);
  // A line break in a path makes the answers run together.
  const [top = "", gitDir = "", commonDir = "", objectFormat = "", shallow] =
    lines.length === QUESTIONS.length
      ? lines
      : await Promise.all(QUESTIONS.map((question) => git.run(["rev-parse", question])));
  const root = resolve(top);
  return {
    root,
    folder: pathWithin(root, start) ?? "",
    gitDir: resolve(gitDir),
    commonDir: resolve(start, commonDir),
    indexFile: indexFileOf(resolve(gitDir), root),
    objectFormat,
    shallow: shallow === "true",
    gitVersion,
    git: Git.ofUser(root),
  };
}

async function existingFolder(path: string): Promise<string> {
  const info = await Deno.stat(path).catch(() => undefined);
  if (info?.isDirectory) return Deno.realPath(path);
  throw new RedgreenError(`Cannot open ${path}: there is no such folder. Check --repo.`);
}

async function supportedVersion(git: Git): Promise<string> {
  const version = /\d+(\.\d+)+/.exec(await git.run(["--version"]))?.[0] ?? "0";
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 2 || (major === 2 && minor >= 30)) return version;
  throw new RedgreenError(`Cannot use git ${version}: install git 2.30 or later.`);
}

function whyNoRepository(folder: string, stderr: string): string {
  const trust = /git config .*safe\.directory .*/.exec(stderr)?.[0];
  if (trust) return `Cannot read ${folder}: another user owns it. If you trust it, run: ${trust}`;
  const cause = /not a git repository/i.test(stderr)
    ? "it is not in a git repository"
    : /must be run in a work tree/.test(stderr)
    ? "it is a bare repository or a .git folder"
    : firstLine(stderr).replace(/^fatal: /, "");
  return `Cannot check ${folder}: ${cause}. Run redgreen inside a checkout, or pass --repo DIR.`;
}

/** During `git commit -a`, a hook sees what will be committed only in a temporary index. */
function indexFileOf(gitDir: string, root: string): string {
  const inherited = resolve(root, Deno.env.get("GIT_INDEX_FILE") ?? root);
  return pathWithin(gitDir, inherited) ? inherited : join(gitDir, "index");
}
