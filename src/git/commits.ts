// The commits of a stretch of history.
import { commitNamed } from "./range.ts";
import type { Repository } from "./repository.ts";

export interface Commit {
  commit: string;
  subject: string;
  /** When it was committed, in ISO 8601. */
  date: string;
}

/** The last of those on the first-parent line of `tip` that `start` lacks, oldest first. */
export async function firstParentLine(
  repository: Repository,
  start: string | undefined,
  tip: string,
  most: number | undefined,
): Promise<Commit[]> {
  const ends = [
    await commitNamed(repository, tip),
    ...start === undefined ? [] : [`^${await commitNamed(repository, start)}`],
  ];
  const limit = most === undefined ? [] : [`--max-count=${most}`];
  const records = await repository.git.records([
    "log",
    "-z",
    "--first-parent",
    "--no-show-signature",
    "--format=%H %cI %s",
    ...limit,
    ...ends,
    "--",
  ]);
  return records.toReversed().map((record) => {
    const [commit = "", date = "", ...words] = record.split(" ");
    return { commit, subject: words.join(" "), date };
  });
}
