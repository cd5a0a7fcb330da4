// A partial clone lacks files that it never checked out. They are fetched before they are needed.
import { join } from "@std/path";
import { ifMissing, RedgreenError } from "../base/errors.ts";
import { firstLine } from "../base/words.ts";
import type { Git } from "./git.ts";
import type { Repository } from "./repository.ts";

export async function isPartialClone({ commonDir }: Repository): Promise<boolean> {
  const packs = await Array.fromAsync(Deno.readDir(join(commonDir, "objects", "pack")))
    .catch(ifMissing);
  return packs?.some(({ name }) => name.endsWith(".promisor")) ?? false;
}

/** Makes sure that `reader` has a tree, and everything in it. `fetcher` writes where it reads. */
export async function fetchMissing(reader: Git, fetcher: Git, tree: string): Promise<void> {
  // A clone without trees takes two rounds: the folders, and then the files that they name.
  for (
    let asked = "", missing;
    (missing = await missingFrom(reader, tree)) !== "";
    asked = missing
  ) {
    const stderr = missing === asked ? "it did not send them" : await fetch(fetcher, missing);
    if (stderr === undefined) continue;
    throw new RedgreenError(
      `Cannot fetch the files that this partial clone lacks: ${firstLine(stderr)}. ` +
        "Make its remote reachable, or use a clone made without --filter.",
    );
  }
}

/** Ids, one on each line. */
async function missingFrom(git: Git, tree: string): Promise<string> {
  if ((await git.attempt(["cat-file", "-e", tree])).code !== 0) return `${tree}\n`;
  const listing = await git.run([
    "rev-list",
    "--objects",
    "--quiet",
    "--missing=print",
    tree,
  ]);
  return listing.split("\n").filter((line) => line.startsWith("?"))
    .map((line) => `${line.slice(1)}\n`).join("");
}

/** The fetch that git itself makes for a missing object. Returns its complaint, if it fails. */
async function fetch(fetcher: Git, ids: string): Promise<string | undefined> {
  const git = fetcher.with({ GIT_TERMINAL_PROMPT: "0" }, [
    "fetch.negotiationAlgorithm=noop",
    "fetch.writeCommitGraph=false",
    "maintenance.auto=false",
    "gc.auto=0",
  ]);
  const { stdout } = await git.attempt(["config", "--get-regexp", "^remote\\..*\\.promisor$"]);
  const remote = /^remote\.(.+)\.promisor true$/m.exec(stdout)?.[1] ?? "origin";
  const { code, stderr } = await git.attempt([
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--recurse-submodules=no",
    "--filter=blob:none",
    "--stdin",
    "--",
    remote,
  ], ids);
  return code === 0 ? undefined : stderr.replace(/^fatal: /, "");
}
