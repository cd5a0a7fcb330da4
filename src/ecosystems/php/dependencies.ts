// Composer: lends a workspace the checkout's `vendor`. The autoloader finds the project's code from
// its own real path, so a link to the whole folder would load the checkout's code on every side.
import { dirname, join, resolve } from "@std/path";
import { followed, lookAt } from "../../base/folders.ts";
import { fileNameOf, folderOf, inFolder, pathWithin } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { refreshCopy } from "../../workspace/own_copy.ts";

/** PHPUnit's program finds the autoloader in the same way. Other packages can be links. */
const OPENED = /^([^/]+|phpunit\/phpunit)$/;

export const dependencies: Dependencies = {
  isUsedBy: ({ paths }) => paths.some(isManifest),

  lend(job) {
    for (const manifest of job.head.paths.filter(isManifest)) {
      lend(job, join(folderOf(manifest), "vendor"));
    }
    return Promise.resolve({});
  },

  installCommand: (cause) =>
    Promise.resolve(cause.includes("vendor/autoload.php") ? "composer install" : undefined),
};

function isManifest(path: string): boolean {
  return fileNameOf(path) === "composer.json";
}

function lend({ checkout, lent, options, workspace: { root } }: LendingJob, folder: string): void {
  if (!followed(join(checkout, folder))?.isDirectory || lookAt(join(root, folder))) return;
  const vendor = Deno.realPathSync(join(checkout, folder));
  const copiesAll = options.setup !== undefined || lent.needCopies([vendor]);
  if (!copiesAll) lent.watch(vendor);

  const mirror = (path: string): void => {
    const [from, to] = [join(vendor, path), join(root, folder, path)];
    const { isDirectory, isSymlink } = Deno.lstatSync(from);
    if (isSymlink) {
      // A package from a `path` repository is the project's own code.
      const destination = resolve(dirname(from), Deno.readLinkSync(from));
      const [inVendor, own] = [pathWithin(vendor, destination), pathWithin(checkout, destination)];
      const twin = inVendor !== undefined
        ? join(root, folder, inVendor)
        : own !== undefined
        ? join(root, own)
        : destination;
      Deno.symlinkSync(twin, to, { type: "junction" });
    } else if (isDirectory && (path === "" || OPENED.test(path))) {
      Deno.mkdirSync(to, { recursive: true });
      for (const { name } of Deno.readDirSync(from)) mirror(inFolder(path, name));
    } else if (isDirectory && !copiesAll) Deno.symlinkSync(from, to, { type: "junction" });
    else refreshCopy(from, to);
  };
  mirror("");
}
