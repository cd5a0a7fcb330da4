// The command `clean`.
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { count, printable } from "../base/words.ts";
import { openRepository } from "../git/repository.ts";
import { cleanCache } from "../workspace/cache.ts";
import type { Invocation } from "./invocation.ts";

export async function clean({ operands, settings }: Invocation): Promise<number> {
  if (operands.length > 0) {
    throw new RedgreenError(
      `Cannot use "${operands[0]}" with clean: name a repository with --repo.`,
    );
  }
  const checkout = settings.all ? undefined : (await openRepository(settings.repo ?? ".")).root;
  const busy: string[] = [];
  const removed = await cleanCache(checkout, (folder) => busy.push(folder));
  const owners = count(removed, "repository", "repositories");
  if (removed > 0) print(`Removed the workspaces of ${owners}.\n`);
  for (const folder of busy) print(`Left ${printable(folder)} alone: a run is using it.\n`);
  if (removed + busy.length === 0) print("Nothing is cached.\n");
  return 0;
}
