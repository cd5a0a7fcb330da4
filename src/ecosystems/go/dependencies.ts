// Go's module and build caches are shared as they are. The rest is what git does not track.
import { exists } from "@std/fs/exists";
import { join } from "@std/path";
import { fileNameOf, folderOf, inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { workFileFor } from "./work_file.ts";

export const dependencies: Dependencies = {
  isUsedBy: ({ paths }) => paths.some((path) => fileNameOf(path) === "go.mod"),
  spare: [],

  async lend(job) {
    const { project } = job;
    await lendUntracked(job, project);
    const onlyModule = job.head.paths.filter((path) => fileNameOf(path) === "go.mod");
    const isWholeRepository = project === "" && onlyModule.length === 1;
    return {
      GOWORK: await workFileFor(job, isWholeRepository ? folderOf(onlyModule[0]!) : project),
    };
  },
};

async function lendUntracked(job: LendingJob, project: string): Promise<void> {
  const { checkout, head, options, workspace: { root } } = job;
  const isUntracked = async (path: string): Promise<boolean> =>
    !head.has(path) && await exists(join(checkout, path));
  const isVacant = async (path: string): Promise<boolean> =>
    await exists(join(root, project)) && !await exists(join(root, path));

  const vendor = inFolder(project, "vendor");
  if (await isUntracked(`${vendor}/modules.txt`) && await isVacant(vendor)) {
    job.lent.lend(join(checkout, vendor), join(root, vendor), options.setup !== undefined);
  }
  // A commit from before the project had modules runs with the checkout's.
  if (options.setup || head.has(inFolder(project, "go.mod"))) return;
  for (const path of ["go.mod", "go.sum"].map((name) => inFolder(project, name))) {
    if (await isUntracked(path) && await isVacant(path)) {
      await Deno.copyFile(join(checkout, path), join(root, path));
    }
  }
}
