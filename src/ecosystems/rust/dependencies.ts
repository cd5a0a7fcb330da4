// Cargo's registry cache is shared as it is. Each workspace builds into a folder of its own.
import { dirname, join } from "@std/path";
import { exists, followed } from "../../base/folders.ts";
import { fileNameOf, folderOf, foldersAbove, inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { pathsOf } from "../../engine/runner.ts";
import { targetFolder, updateFileTimes } from "./cargo/freshness.ts";

export const dependencies: Dependencies = {
  isUsedBy: ({ paths }) => paths.some(isManifest),

  async lend(job) {
    const target = targetFolder(job.workspace.state);
    await updateFileTimes(job.workspace, job.touched);
    await lendUntracked(job);
    // Two checkouts that share a target folder run each other's binaries. These variables
    // overrule both the user's own and every config file.
    return { CARGO_TARGET_DIR: target, CARGO_BUILD_BUILD_DIR: target };
  },
};

function isManifest(path: string): boolean {
  return fileNameOf(path) === "Cargo.toml";
}

/** What projects keep out of git although their build depends on it. */
const UNTRACKED = [
  "Cargo.lock",
  ".cargo/config.toml",
  ".cargo/config",
  "rust-toolchain.toml",
  "rust-toolchain",
];

async function lendUntracked(
  { checkout, head, project, options, fix, lent, workspace: { root } }: LendingJob,
): Promise<void> {
  const manifests = options.cmd ? head.paths.filter(isManifest) : [inFolder(project, "Cargo.toml")];
  for (const folder of new Set(manifests.flatMap(foldersAbove))) {
    if (!await isRealFolder(root, folder)) continue;
    for (const path of UNTRACKED.map((name) => inFolder(folder, name))) {
      // The change may delete it, and a tracked link may stand in place of its folder.
      const isTracked = pathsOf(fix).includes(path) || head.has(path) || head.has(folderOf(path));
      if (isTracked || !exists(join(checkout, path))) {
        continue;
      }
      await Deno.mkdir(dirname(join(root, path)), { recursive: true });
      await Deno.remove(join(root, path)).catch(() => {});
      await Deno.writeFile(join(root, path), await Deno.readFile(join(checkout, path)));
    }
    const [from, to] = [join(checkout, folder, "vendor"), join(root, folder, "vendor")];
    if (!exists(to) && await isVendored(from)) {
      lent.lend(from, to, options.setup !== undefined);
    }
  }
}

/** Not missing, and not reached through a link that could lead out of the workspace. */
async function isRealFolder(root: string, folder: string): Promise<boolean> {
  return await Deno.realPath(join(root, folder)).catch(() => "") === join(root, folder);
}

/** Whether `cargo vendor` wrote it. */
async function isVendored(folder: string): Promise<boolean> {
  if (!followed(folder)?.isDirectory) return false;
  for await (const { name } of Deno.readDir(folder)) {
    if (exists(join(folder, name, ".cargo-checksum.json"))) return true;
  }
  return false;
}
