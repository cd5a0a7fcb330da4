// In a container job the checkout belongs to the host's user, and git would refuse it.
import { join } from "@std/path";
import { exists } from "../base/folders.ts";
import { foldersAbove, inFolder, pathWithin } from "../base/paths.ts";
import { Git } from "../git/git.ts";
import { variable } from "./github.ts";

/** Lasts for this step alone. */
export function trustWorkspace(): void {
  const workspace = variable("GITHUB_WORKSPACE");
  for (const folder of [workspace, `${workspace}/*`]) {
    const index = Number(Deno.env.get("GIT_CONFIG_COUNT") ?? 0);
    Deno.env.set(`GIT_CONFIG_KEY_${index}`, "safe.directory");
    Deno.env.set(`GIT_CONFIG_VALUE_${index}`, folder);
    Deno.env.set("GIT_CONFIG_COUNT", String(index + 1));
  }
}

/**
 * Before 2.38 git takes that setting only from a file, and before 2.46 it knows no `/*`. Only
 * where it still refuses does the checkout go into the global file, which in a container is the job's.
 */
export async function trustCheckoutAt(folder: string): Promise<void> {
  const workspace = variable("GITHUB_WORKSPACE");
  const path = pathWithin(workspace, folder);
  const root = path === undefined ? undefined : foldersAbove(inFolder(path, ".git"))
    .map((above) => join(workspace, above)).find((above) => exists(join(above, ".git")));
  if (root === undefined) return;
  const git = Git.ofUser(root);
  if (!(await git.attempt(["rev-parse", "--git-dir"])).stderr.includes("safe.directory")) return;
  await git.attempt(["config", "--global", "--add", "safe.directory", await Deno.realPath(root)]);
}
