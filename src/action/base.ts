// Which commit a workflow's event is to be compared with.
import { RedgreenError } from "../base/errors.ts";
import type { Event } from "./github.ts";
import type { History } from "./history.ts";

export interface Base {
  /** Where the change starts. */
  start: string;
  /** The commit whose redgreen.json counts: the branch's tip, so that an old fork gains nothing. */
  tip: string;
}

/** Undefined where `head` is a root commit. `named` is the workflow's own choice. */
export async function findBase(
  history: History,
  event: Event,
  head: string,
  named?: string,
): Promise<Base | undefined> {
  const exactly = async (name: string): Promise<Base> => {
    const commit = await history.require(name);
    return { start: commit, tip: commit };
  };
  const forkFrom = async (tip: string | undefined): Promise<Base | undefined> => {
    const start = tip && await history.mergeBase([tip, head]);
    return start ? { start, tip } : undefined;
  };
  const branchedFrom = async (name: string): Promise<Base> => {
    const base = await forkFrom(await history.require(name));
    if (base) return base;
    throw new RedgreenError(
      `Cannot find a merge base with ${name}: the histories are unrelated. Give another base.`,
    );
  };

  if (named !== undefined) return branchedFrom(named);
  const [firstParent, secondParent] = await history.parentsOf(head);
  const { pull_request: request, merge_group: group, before = "" } = event;
  if (request) {
    const isOnBase = event.name === "pull_request_target" && head === event.sha;
    if (isOnBase) {
      throw new RedgreenError(
        "Cannot judge the pull request: pull_request_target checks out the base branch. " +
          "Run on pull_request.",
      );
    }
    // A branch may itself end in a merge, whose first parent is not the base.
    const isMerge = secondParent !== undefined && head !== request.head.sha &&
      (head === event.sha || secondParent === request.head.sha);
    return isMerge ? exactly(firstParent!) : branchedFrom(request.base.sha);
  }
  if (group) return exactly(group.base_sha);

  const hasBefore = event.name === "push" && /[^0]/.test(before);
  if (hasBefore && !event.forced) return exactly(before);
  // A new branch, a rewritten one or a run by hand: all that the branch adds.
  const trunk = event.repository?.default_branch;
  const isOnTrunk = trunk === undefined || event.ref === `refs/heads/${trunk}`;
  const fork = isOnTrunk
    ? await forkFrom(hasBefore ? await history.find(before) : undefined)
    : await forkFrom(await history.require(`origin/${trunk}`));
  return fork ?? (firstParent === undefined ? undefined : exactly(firstParent));
}
