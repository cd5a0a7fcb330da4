import { copy } from "@std/fs/copy";
import { dirname, join } from "@std/path";
import { ifMissing } from "../../src/base/errors.ts";
import { Git } from "../../src/git/git.ts";
import { ROOT } from "../support/project.ts";

/** Copies this project as a fresh clone would have it, with uncommitted work and without tests. */
export async function copySource(target: string): Promise<string> {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const paths = await Git.ofUser(ROOT).records([...listing, "--", ":!tests", ":!fixtures"]);
  for (const path of paths) {
    await Deno.mkdir(dirname(join(target, path)), { recursive: true });
    await copy(join(ROOT, path), join(target, path)).catch(ifMissing);
  }
  return target;
}

/** Runs `make` on first use. Its folder goes when the test file ends. */
export function shared<Made>(make: (folder: string) => Promise<Made>): () => Promise<Made> {
  let made: Promise<Made> | undefined;
  return () => {
    if (made) return made;
    const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "rg-test-" }));
    globalThis.addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));
    return made = make(folder);
  };
}

/** Writes an executable script. */
export async function writeProgram(path: string, text: string): Promise<void> {
  await Deno.mkdir(dirname(path), { recursive: true });
  await Deno.writeTextFile(path, text, { mode: 0o755 });
}
