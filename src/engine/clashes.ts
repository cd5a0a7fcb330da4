// Tests that run side by side can fail over a port or a file. That must never count as a kill.
import type { Change } from "../change/change.ts";
import { isInDataFolder, isNamedAsTests, isProse } from "../syntax/conventions.ts";
import type { Reaction } from "./reaction.ts";

const CLASH =
  /EADDRINUSE|EEXIST|EBUSY|already in use|(file|already) exists|\b(lock(ed)?|BlockingIOError|busy)\b/i;

/** How code takes something of which the machine has only one. */
const SHARED_RESOURCES = [
  ...["listen(", "Listen(", "ListenAndServe", "bind((", "::bind(", "Server(("],
  ...["/tmp/", "gettempdir()", "tmpdir()", "temp_dir()", "os.TempDir(", "homedir()", "flock"],
];

/** Says of a failure among other runs whether it has to be seen again alone. */
export async function clashTest(
  change: Change,
  command: string | undefined,
): Promise<(reaction: Reaction) => boolean> {
  const changed = new Set(change.files.map(({ path }) => path));
  const sharing = (await change.head.containing(SHARED_RESOURCES)).filter((path) =>
    !isProse(path) && !isInDataFolder(path) &&
    (changed.has(path) || change.roles.mayHoldTestCode(path))
  );
  // Any test may use a helper or the changed code, and a command does not say which test failed.
  const anyMay = command === undefined
    ? sharing.some((path) => !isNamedAsTests(path))
    : sharing.length > 0 || SHARED_RESOURCES.some((word) => command.includes(word));
  return ({ reason, failed }) =>
    anyMay || CLASH.test(reason) ||
    failed.some(({ file, failure }) =>
      sharing.includes(file) || CLASH.test(failure?.message ?? "")
    );
}
