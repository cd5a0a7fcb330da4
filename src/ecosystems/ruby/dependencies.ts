// Bundler: lends a workspace the settings, the lock file and the gems that git does not track.
import { dirname, join } from "@std/path";
import { followed, lookAt } from "../../base/folders.ts";
import { fileNameOf, inFolder } from "../../base/paths.ts";
import type { Dependencies, LendingJob } from "../../engine/ecosystems.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Variables } from "../../engine/runner.ts";

/** Bundler finds them beside the Gemfile, as it does the gems that the Gemfile names by a path. */
const INSTALLED = [".bundle", "Gemfile.lock", "vendor/bundle"];

export const dependencies: Dependencies = {
  isUsedBy: ({ paths }) => paths.some((path) => fileNameOf(path) === "Gemfile"),

  lend(job) {
    const folder = nearestProject(`${job.project}/`, job.head, ["Gemfile"]);
    if (folder !== undefined) { for (const name of INSTALLED) lend(job, inFolder(folder, name)); }
    return Promise.resolve(variablesFor(job));
  },

  installCommand: (cause) =>
    Promise.resolve(
      /Bundler::GemNotFound|bundle install/.test(cause) ? "bundle install" : undefined,
    ),
};

function lend({ checkout, lent, options, workspace: { root } }: LendingJob, path: string): void {
  const [from, to] = [join(checkout, path), join(root, path)];
  const original = followed(from);
  if (!original || lookAt(to)) return;
  Deno.mkdirSync(dirname(to), { recursive: true });
  if (original.isDirectory) lent.lend(from, to, options.setup !== undefined);
  else Deno.copyFileSync(from, to);
}

/** Under `bundle exec`, or by the user's own settings, these lead to the checkout. */
function variablesFor({ checkout, launcher: { env }, workspace: { root } }: LendingJob): Variables {
  const inCheckout = new RegExp(`${RegExp.escape(checkout)}(?![^/\\\\:;])`, "g");
  return Object.fromEntries(
    ["BUNDLE_GEMFILE", "RUBYLIB"].map((name) => [name, env[name]?.replace(inCheckout, () => root)]),
  );
}
