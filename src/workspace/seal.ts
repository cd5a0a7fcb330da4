// Records how a run left the files that the next will trust, so that any damage to them shows.
import { join } from "@std/path";
import { lookAt } from "../base/folders.ts";

const SEAL = "seal";

/** `paths` are files and folders inside `folder`. */
export async function seal(folder: string, paths: string[]): Promise<void> {
  const record = { paths, digest: await digestOf(folder, paths) };
  Deno.writeTextFileSync(join(folder, SEAL), JSON.stringify(record), { createNew: true });
}

/** Says whether all was as sealed. A run that is killed leaves no seal. */
export async function breakSeal(folder: string): Promise<boolean> {
  try {
    const { paths, digest } = JSON.parse(Deno.readTextFileSync(join(folder, SEAL)));
    Deno.removeSync(join(folder, SEAL));
    return digest === await digestOf(folder, paths);
  } catch {
    return false;
  }
}

async function digestOf(folder: string, paths: string[]): Promise<string> {
  const facts: string[] = [];
  const visit = (path: string): void => {
    const info = lookAt(path);
    if (!info?.isDirectory) return void facts.push(`${path} ${info?.size} ${Number(info?.mtime)}`);
    for (const { name } of Deno.readDirSync(path)) visit(`${path}/${name}`);
  };
  for (const path of paths) visit(join(folder, path));
  const bytes = new TextEncoder().encode(facts.sort().join("\0"));
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}
