// The installed folders that workspaces borrow. A link is quick, but lets a test's writes through.
import { dirname, join } from "@std/path";
import { lookAt } from "../base/folders.ts";
import { pathWithin } from "../base/paths.ts";
import { someOf } from "../base/words.ts";
import { refreshCopy } from "./own_copy.ts";

/** Up to this much is copied sooner than a runner starts. */
const SMALL = { entries: 1000, bytes: 16 * 2 ** 20 };

/** A file in the cache, with the folders that tests were seen to write to. */
const WRITTEN = "written";

/** Far fewer than a command line holds. */
const MOST_ARGUMENTS = 500;

interface Loan {
  /** A file as old as the loan. The loans for one run share it. */
  stamp: string;
  /** Whether a workspace reaches this path within the folder. */
  isReached(path: string): boolean;
}

export class LentFolders {
  readonly #loans = new Map<string, Loan>();
  readonly #isSmall = new Map<string, boolean>();
  readonly #written: Set<string>;
  /** What was written during this run, by the folder that holds it. */
  readonly #writes = new Map<string, string[]>();
  /** That of the loans since the last run. */
  #newStamp?: string;

  /** `cache` lasts from run to run, and `scratch` for this one. */
  constructor(
    private readonly checkout: string,
    private readonly cache: string,
    private readonly scratch: string,
  ) {
    const record = join(cache, WRITTEN);
    this.#written = new Set(
      lookAt(record)?.isFile ? Deno.readTextFileSync(record).split("\0") : [],
    );
  }

  /** Whether to copy these folders, which belong together: they are small, or tests write there. */
  needCopies(folders: string[]): boolean {
    const key = folders.join("\0");
    if (!this.#isSmall.has(key)) this.#isSmall.set(key, areSmall(folders));
    return this.#isSmall.get(key)! || folders.some((folder) => this.#written.has(folder));
  }

  /** Puts a copy of a folder at `to`, or a link to it. */
  lend(folder: string, to: string, mustCopy: boolean): void {
    const from = Deno.realPathSync(folder);
    if (mustCopy || this.needCopies([from])) return refreshCopy(from, to);
    this.watch(from);
    Deno.symlinkSync(from, to, { type: "junction" });
  }

  /** From now on, a write to this folder is noticed. `folder` is a real path. */
  watch(folder: string, isReached: Loan["isReached"] = () => true): void {
    if (this.#loans.has(folder)) return;
    if (!this.#newStamp) {
      this.#newStamp = join(this.scratch, `lent-${this.#loans.size}`);
      Deno.writeTextFileSync(this.#newStamp, "");
    }
    this.#loans.set(folder, { stamp: this.#newStamp, isReached });
  }

  /** The first run has the fix. If it writes to a folder, the others get copies. */
  async afterRun(): Promise<void> {
    if (!this.#newStamp) return;
    this.#newStamp = undefined;
    await this.#findWrites();
  }

  /** Names what has been written to. */
  async warnings(): Promise<string[]> {
    await this.#findWrites();
    return [...this.#writes.values()].map((paths) =>
      `Installed files changed while the tests ran: ${
        someOf(paths.map((path) => pathWithin(this.checkout, path) ?? path))
      }. If the tests wrote them, generate or install them again: they may not match your code.`
    );
  }

  async #findWrites(): Promise<void> {
    for (const [stamp, loans] of Map.groupBy(this.#loans, ([, { stamp }]) => stamp)) {
      const changed = await changedSince(stamp, loans.map(([folder]) => folder));
      for (const [folder, { isReached }] of loans) {
        const paths = changed.filter((path) => {
          const inner = pathWithin(folder, path);
          return inner !== undefined && isReached(inner);
        });
        if (paths.length === 0) continue;
        // A folder changes with every file that is made in it.
        const parents = new Set(paths.map((path) => dirname(path)));
        this.#writes.set(folder, paths.filter((path) => !parents.has(path)).sort());
        this.#written.add(folder);
      }
    }
    if (this.#writes.size === 0) return;
    const record = join(this.cache, WRITTEN);
    if (lookAt(record)) Deno.removeSync(record, { recursive: true });
    Deno.writeTextFileSync(record, [...this.#written].join("\0"));
  }
}

/** `find` is several times as quick as a walk of our own. Windows has none. */
async function changedSince(stamp: string, folders: string[]): Promise<string[]> {
  if (Deno.build.os === "windows") return [];
  const shares = Map.groupBy(folders, (_, index) => Math.floor(index / MOST_ARGUMENTS)).values();
  const found = await Promise.all(
    shares.map((some) => outputOf([...some, "-newer", stamp, "-print0"]).catch(() => "")),
  );
  // A file that is dated in the future was not written just now.
  return [...new Set(found.join("").split("\0").slice(0, -1))]
    .filter((path) => Number(lookAt(path)?.mtime) <= Date.now());
}

async function outputOf(args: string[]): Promise<string> {
  const { stdout } = await new Deno.Command("find", { args, stderr: "null" }).output();
  return new TextDecoder().decode(stdout);
}

function areSmall(folders: string[]): boolean {
  const pending = [...folders];
  let [entries, bytes] = [0, 0];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    for (const { name, isDirectory } of Deno.readDirSync(folder)) {
      if (isDirectory) pending.push(join(folder, name));
      else bytes += lookAt(join(folder, name))?.size ?? 0;
      if (++entries > SMALL.entries || bytes > SMALL.bytes) return false;
    }
  }
  return true;
}
