// Turns each way to name a change into a base commit and a head.
import { RedgreenError } from "../base/errors.ts";
import type { Options } from "../model/options.ts";
import type { Repository } from "./repository.ts";

export interface Range {
  /** Undefined where the change starts from nothing, as a root commit does. */
  base?: string;
  /** The head, or the commit that the uncommitted head rests on. */
  commit?: string;
  head: "commit" | "working tree" | "index";
  /** The change in the user's own words. */
  description: string;
}

type Naming = Pick<Options, "range" | "base" | "head" | "staged" | "exactBase">;

export async function resolveRange(repository: Repository, naming: Naming): Promise<Range> {
  if (naming.range !== undefined) {
    const ends = /^(.*?)\.{2,3}(.*)$/s.exec(naming.range);
    if (!ends) return oneCommit(repository, naming.range);
    const [base, head] = [ends[1] || "HEAD", ends[2] || "HEAD"];
    return resolveRange(repository, { base, head, staged: false, exactBase: naming.exactBase });
  }
  const baseName = naming.base ?? (naming.staged ? undefined : await defaultBranch(repository));
  if (naming.head !== undefined && baseName === undefined) {
    return oneCommit(repository, naming.head);
  }
  const head = naming.head !== undefined ? "commit" : naming.staged ? "index" : "working tree";
  if (baseName === undefined) {
    const commit = await findCommit(repository, "HEAD");
    return { base: commit, commit, head, description: `the ${head} against HEAD` };
  }
  const headName = naming.head ?? "HEAD";
  const [start, commit] = await Promise.all([
    commitNamed(repository, baseName),
    commitNamed(repository, headName),
  ]);
  const base = naming.exactBase || start === commit
    ? start
    : await mergeBase(repository, [start, commit], `${baseName} and ${headName}`);
  const description = head === "commit"
    ? `${baseName}..${headName}`
    : `the ${head} against ${baseName}`;
  return { base, commit, head, description };
}

/** A commit against its first parent. */
export async function oneCommit(repository: Repository, name: string): Promise<Range> {
  const commit = await commitNamed(repository, name);
  // Read the commit itself: at the edge of a shallow clone, `commit^` pretends there is no parent.
  const [header = ""] = (await repository.git.run(["cat-file", "commit", commit])).split("\n\n");
  const base = /^parent (\w+)$/m.exec(header)?.[1];
  if (base && repository.shallow && !await findCommit(repository, base)) {
    throw new RedgreenError(
      `Cannot find the parent of ${name}: this clone is shallow. Run: git fetch --deepen=1`,
    );
  }
  return { base, commit, head: "commit", description: `commit ${name}` };
}

/** The branch that `origin/HEAD` stands for, if there is one. */
export async function defaultBranch(repository: Repository): Promise<string | undefined> {
  const query = ["rev-parse", "--verify", "--quiet", "--abbrev-ref", "refs/remotes/origin/HEAD"];
  const { code, stdout } = await repository.git.attempt(query);
  return code === 0 ? stdout.trim() : undefined;
}

async function findCommit(repository: Repository, name: string): Promise<string | undefined> {
  // All that follows `:/` is text to search the messages for.
  const revision = name.startsWith(":/") ? name : `${name}^{commit}`;
  const query = ["rev-parse", "--verify", "--end-of-options", revision];
  const { code, stdout, stderr } = await repository.git.attempt(query);
  if (/refname .* is ambiguous/.test(stderr)) {
    throw new RedgreenError(
      `Cannot tell which "${name}" you mean: several refs have that name. ` +
        `Write it in full, as refs/heads/${name} or refs/tags/${name}.`,
    );
  }
  if (/short (object ID|SHA1) .* is ambiguous/.test(stderr)) {
    throw new RedgreenError(`Cannot tell which "${name}" you mean: give more of the commit's id.`);
  }
  return code === 0 && /^\w+\n$/.test(stdout) ? stdout.trim() : undefined;
}

export async function commitNamed(repository: Repository, name: string): Promise<string> {
  const commit = await findCommit(repository, name);
  if (commit) return commit;
  const remedy = repository.shallow
    ? `This clone is shallow. Run: ${UNSHALLOW}`
    : "Check the spelling (git branch -a lists the branches), or run git fetch.";
  throw new RedgreenError(`Cannot find a commit named "${name}". ${remedy}`);
}

const UNSHALLOW = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'";

async function mergeBase(repository: Repository, tips: string[], names: string): Promise<string> {
  const { code, stdout } = await repository.git.attempt(["merge-base", ...tips]);
  if (code === 0) return stdout.trim();
  const remedy = repository.shallow
    ? `this clone is shallow. Run: ${UNSHALLOW}`
    : "their histories are unrelated. Name another base, or add --exact-base to compare them as they are.";
  throw new RedgreenError(`Cannot find a merge base of ${names}: ${remedy}`);
}

/** The messages of the change's own commits. */
export async function messagesOf(
  repository: Repository,
  { base, commit }: Range,
): Promise<string[]> {
  if (!commit || base === commit) return [];
  return await repository.git.records([
    "log",
    "-z",
    "--no-show-signature",
    "--format=%B",
    commit,
    ...base ? [`^${base}`] : [],
    "--",
  ]);
}
