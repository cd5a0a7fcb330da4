// The folder that `--out` names. It says that it is incomplete until it is sealed.
import { basename, dirname, join, resolve } from "@std/path";
import { ifMissing, RedgreenError, systemCause } from "../../base/errors.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Repository } from "../../git/repository.ts";
import { checksumsOf, formatChecksums } from "./checksums.ts";
import { FILES } from "./format.ts";

export class EvidenceFolder {
  private constructor(readonly path: string) {}

  /** Refuses a folder that holds anything, or that the next run would take for part of the change. */
  static async claim(out: string, { root, commonDir }: Repository): Promise<EvidenceFolder> {
    const refusal = (cause: string, remedy = "Give --out a new folder."): Error =>
      new RedgreenError(`Cannot write evidence to ${out}: ${cause}. ${remedy}`);
    try {
      const path = await withoutLinks(resolve(out));
      if ([root, commonDir].some((folder) => pathWithin(folder, path) !== undefined)) {
        const remedy = "Give --out a folder outside it, such as ../evidence/run-001.";
        throw refusal("it is inside the repository", remedy);
      }
      if ((await Deno.stat(path).catch(ifMissing))?.isFile) throw refusal("it is a file");
      await Deno.mkdir(path, { recursive: true });
      const names = (await Array.fromAsync(Deno.readDir(path))).map(({ name }) => name);
      if (names.includes(FILES.incomplete)) {
        throw refusal("it holds an incomplete run", "Remove it, or give --out a new folder.");
      }
      if (names.length > 0) throw refusal("it is not empty");
      // Of two runs that start together, only one can create this file.
      const notice = noticeOf("The run is still going, or it was killed.");
      await Deno.writeTextFile(join(path, FILES.incomplete), notice, { createNew: true });
      return new EvidenceFolder(path);
    } catch (error) {
      if (error instanceof RedgreenError) throw error;
      throw refusal(systemCause((error as Error).message));
    }
  }

  async write(name: string, content: string | Uint8Array): Promise<void> {
    const path = join(this.path, name);
    await Deno.mkdir(dirname(path), { recursive: true });
    await (typeof content === "string"
      ? Deno.writeTextFile(path, content)
      : Deno.writeFile(path, content));
  }

  async seal(): Promise<void> {
    await this.write(FILES.checksums, formatChecksums(await checksumsOf(this.path)));
    await Deno.remove(join(this.path, FILES.incomplete));
  }

  /** Says why the folder stays incomplete. */
  abandon(cause: string): Promise<void> {
    return this.write(FILES.incomplete, noticeOf(cause));
  }
}

function noticeOf(cause: string): string {
  return `This evidence is incomplete, and shows nothing about the change.\n\n${cause}\n\n` +
    "runs/ holds the runs that had ended by then. Run redgreen again with a new --out folder.\n";
}

/** The real path of something that need not exist yet. */
async function withoutLinks(path: string): Promise<string> {
  const real = await Deno.realPath(path).catch(ifMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  return join(await withoutLinks(dirname(path)), basename(path));
}
