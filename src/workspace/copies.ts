// Puts files that git does not provide into a workspace.
import { join } from "@std/path";
import { followed, lookAt } from "../base/folders.ts";
import { foldersAbove } from "../base/paths.ts";

export interface Copy {
  path: string;
  /** The file to copy. */
  from: string;
  /** Dated long ago, so that a build tool makes it anew. */
  outdated?: boolean;
  /** By default, as the original is. */
  executable?: boolean;
}

/** By path: which version of which file was copied there, and the time that the copy was given. */
type Ledger = Map<string, { version: string; time: number }>;

/** Smaller files are as quickly copied again as checked. */
const LARGE_BYTES = 256 * 1024;
/** Each becomes an argument of git's. */
const MOST_SPARED = 200;
const LONG_AGO = Date.UTC(1990, 0);

/** Build tools go by a file's time, so a copy gets a new one exactly when its content may be new. */
export class Copies {
  readonly #ledger: Ledger;

  constructor(
    private readonly root: string,
    private readonly ledgerFile: string,
    private readonly copies: Copy[],
  ) {
    this.#ledger = readLedger(ledgerFile);
  }

  /** The .gitignore patterns of the large copies that are still as an earlier restore left them. */
  intact(): string[] {
    return this.copies.filter((copy) => {
      const original = followed(copy.from);
      if (!original || original.size < LARGE_BYTES) return false;
      const placed = lookAt(join(this.root, copy.path));
      // Setting a file's time can round it.
      return placed?.isFile && placed.size === original.size &&
        (Deno.build.os === "windows" || (placed.mode! & 0o777) === modeOf(copy, original)) &&
        Math.abs(Number(placed.mtime) - (this.#timeOf(copy, original) ?? Infinity)) <= 1;
    }).slice(0, MOST_SPARED).map(({ path }) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}`);
  }

  /** Overwrites nothing, and never writes through a link. */
  place(): void {
    if (this.copies.length + this.#ledger.size === 0) return;
    const ledger: Ledger = new Map();
    const folders = new Map<string, boolean>([["", true]]);
    const isUsable = (folder: string): boolean => {
      if (!folders.has(folder)) {
        const info = lookAt(join(this.root, folder));
        if (!info) Deno.mkdirSync(join(this.root, folder));
        folders.set(folder, info?.isDirectory ?? true);
      }
      return folders.get(folder)!;
    };
    for (const copy of this.copies) {
      const [original, target] = [followed(copy.from), join(this.root, copy.path)];
      if (!original || !foldersAbove(copy.path).reverse().every(isUsable)) continue;
      const time = this.#timeOf(copy, original) ?? (copy.outdated ? LONG_AGO : Date.now());
      ledger.set(copy.path, { version: versionOf(copy, original), time });
      if (lookAt(target)) continue;
      Deno.copyFileSync(copy.from, target);
      Deno.chmodSync(target, modeOf(copy, original));
      Deno.utimeSync(target, new Date(time), new Date(time));
    }
    if (lookAt(this.ledgerFile)) Deno.removeSync(this.ledgerFile, { recursive: true });
    Deno.writeTextFileSync(this.ledgerFile, JSON.stringify([...ledger]));
  }

  /** The time that the last restore gave it, if that had the same version. */
  #timeOf(copy: Copy, original: Deno.FileInfo): number | undefined {
    const known = this.#ledger.get(copy.path);
    return known?.version === versionOf(copy, original) ? known.time : undefined;
  }
}

function readLedger(file: string): Ledger {
  try {
    return new Map(lookAt(file) && JSON.parse(Deno.readTextFileSync(file)));
  } catch {
    return new Map();
  }
}

function versionOf({ from, outdated }: Copy, { size, mtime, ctime }: Deno.FileInfo): string {
  return [from, outdated, size, Number(mtime), Number(ctime)].join();
}

/** As git would have it: writable, even where the checkout is read-only. */
function modeOf({ executable }: Copy, original: Deno.FileInfo): number {
  return (executable ?? ((original.mode ?? 0) & 0o100) !== 0) ? 0o755 : 0o644;
}
