// SHA256SUMS, as `sha256sum -c` reads it.
import { createHash } from "node:crypto";
import { join } from "@std/path";
import { FILES } from "./format.ts";

/** SHA-256 by path, with "/". Null stands for a link or a device, which is never read. */
export type Checksums = Map<string, string | null>;

/** Of every file in a folder, but for the list itself and the mark of an unfinished run. */
export async function checksumsOf(folder: string): Promise<Checksums> {
  const sums: Checksums = new Map();
  const visit = async (prefix: string): Promise<void> => {
    for await (const { name, isDirectory, isFile } of Deno.readDir(join(folder, prefix))) {
      const path = prefix + name;
      if (path === FILES.checksums || path === FILES.incomplete) continue;
      if (isDirectory) await visit(`${path}/`);
      else sums.set(path, isFile ? await sha256Of(join(folder, path)) : null);
    }
  };
  await visit("");
  return new Map([...sums].toSorted(([a], [b]) => a < b ? -1 : 1));
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  return hash.digest("hex");
}

export function formatChecksums(sums: Checksums): string {
  return [...sums].flatMap(([path, sum]) => sum ? `${sum}  ${path}\n` : []).join("");
}

/** `unreadable` holds the numbers of the lines that are no checksum, or that repeat a path. */
export function parseChecksums(text: string): { sums: Checksums; unreadable: number[] } {
  const sums: Checksums = new Map();
  const unreadable: number[] = [];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const [, sum, path] = /^([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/i.exec(line) ?? [];
    if (sum && path && !sums.has(path)) sums.set(path, sum.toLowerCase());
    else if (line !== "") unreadable.push(index + 1);
  }
  return { sums, unreadable };
}
