// Go's module and build caches are shared as they are. The rest is what git does not track.
import { join } from "@std/path";
import { exists } from "../../base/folders.ts";
import { fileNameOf, folderOf, inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { workFileFor } from "./work_file.ts";

export const dependencies: Dependencies = {
  isUsedBy: ({ paths }) => paths.some((path) => fileNameOf(path) === "go.mod"),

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
  const isUntracked = (path: string): boolean => !head.has(path) && exists(join(checkout, path));
  const isVacant = (path: string): boolean =>
    exists(join(root, project)) && !exists(join(root, path));

  const vendor = inFolder(project, "vendor");
  if (isUntracked(`${vendor}/modules.txt`) && isVacant(vendor)) {
    job.lent.lend(join(checkout, vendor), join(root, vendor), options.setup !== undefined);
  }
  // A commit from before the project had modules runs with the checkout's.
  if (options.setup || head.has(inFolder(project, "go.mod"))) return;
  for (const path of ["go.mod", "go.sum"].map((name) => inFolder(project, name))) {
    if (isUntracked(path) && isVacant(path)) {
      await Deno.copyFile(join(checkout, path), join(root, path));
    }
  }
}
