// Notices files that tests leave in a workspace which nobody restores between their runs.
import { join } from "@std/path";
import { lookAt, removeFolder } from "../base/folders.ts";

/** How each file and folder stands, by path. */
export type Survey = Map<string, string>;

export function surveyOf(root: string, leftOut: string[] = []): Survey {
  // Even `git status` writes there.
  return new Map(entriesIn(root, new Set([join(root, ".git"), ...leftOut])));
}

export class Leftovers {
  readonly #clean: Survey | undefined;

  /** Takes the folder as it is now for clean. */
  constructor(private readonly root: string, private readonly leftOut: string[] = []) {
    this.#clean = this.#survey();
  }

  isThere(): boolean {
    const now = this.#survey();
    return !now || now.size !== this.#clean?.size || !this.#isIntact(now);
  }

  /** Removes what is new. Says whether all is then as it was. */
  async sweep(): Promise<boolean> {
    const now = this.#survey();
    if (!now || !this.#isIntact(now)) return false;
    for (const path of now.keys()) if (!this.#clean!.has(path)) await removeFolder(path);
    return true;
  }

  #isIntact(now: Survey): boolean {
    return this.#clean?.entries().every(([path, facts]) => now.get(path) === facts) ?? false;
  }

  #survey(): Survey | undefined {
    try {
      return surveyOf(this.root, this.leftOut);
    } catch {
      // A test can make a folder unreadable.
      return undefined;
    }
  }
}

/** A folder's own time is left out, as a file that was made and removed again changes it. */
function* entriesIn(folder: string, leftOut: Set<string>): Generator<[string, string]> {
  for (const { name } of Deno.readDirSync(folder)) {
    const path = join(folder, name);
    if (leftOut.has(path)) continue;
    const { isDirectory, mode, size, mtime, ctime } = lookAt(path)!;
    if (isDirectory) {
      yield [path, `${mode}`];
      yield* entriesIn(path, leftOut);
    } else yield [path, `${mode} ${size} ${mtime?.getTime()} ${ctime?.getTime()}`];
  }
}
