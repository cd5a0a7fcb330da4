// Tests that run side by side can fail over a port or a file. That must never count as a kill.
import { isInDataFolder, isProse } from "../syntax/file_kinds.ts";
import type { WorkspaceChange } from "../workspace/source.ts";
import type { Reaction } from "./reaction.ts";

const CLASH =
  /EADDRINUSE|EEXIST|EBUSY|already in use|(file|already) exists|\b(lock(ed)?|BlockingIOError|busy)\b/i;

export interface ClashingChange extends WorkspaceChange {
  roles: { mayHoldTestCode(path: string): boolean };
}

/** Says of a failure among other runs whether it has to be seen again alone. */
export async function clashTest(
  change: ClashingChange,
  command: string | undefined,
): Promise<(reaction: Reaction) => boolean> {
  const resources = change.kinds.conventions.flatMap(({ sharedResources }) => sharedResources);
  const changed = new Set(change.files.map(({ path }) => path));
  const sharing = (await change.head.containing(resources)).filter((path) =>
    !isProse(path) && !isInDataFolder(path) &&
    (changed.has(path) || change.roles.mayHoldTestCode(path))
  );
  // Any test may use a helper or the changed code, and a command does not say which test failed.
  const anyMay = command === undefined
    ? sharing.some((path) => !change.kinds.isNamedAsTests(path))
    : sharing.length > 0 || resources.some((word) => command.includes(word));
  return ({ reason, failed }) =>
    anyMay || CLASH.test(reason) ||
    // A run that ends outside any test may have been in any test file.
    (failed.length === 0 && sharing.length > 0) ||
    failed.some(({ file, failure }) =>
      sharing.includes(file) || CLASH.test(failure?.message ?? "")
    );
}
