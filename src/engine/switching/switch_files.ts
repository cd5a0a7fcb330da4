// How redgreen and the rewritten code talk. Files also reach a subprocess that has no environment.
import { join } from "@std/path";

export class SwitchFiles {
  /** Its length is the number of the mutant to run. 0 runs the code as it is. */
  readonly chosen: string;
  /** A folder. Code that passes a probe makes a file there, named by the probe's mark. */
  readonly marks: string;

  private constructor(folder: string) {
    this.chosen = join(folder, "mutant");
    this.marks = join(folder, "reached");
  }

  static async create(folder: string): Promise<SwitchFiles> {
    const files = new SwitchFiles(folder);
    await Deno.mkdir(files.marks);
    await files.choose(0);
    return files;
  }

  choose(number: number): Promise<void> {
    return Deno.writeFile(this.chosen, new Uint8Array(number));
  }

  pathOf(mark: number): string {
    return join(this.marks, String(mark));
  }

  /** The marks that were left since the last call. */
  async takeMarks(): Promise<Set<number>> {
    const names = (await Array.fromAsync(Deno.readDir(this.marks))).map(({ name }) => name);
    await Promise.all(names.map((name) => Deno.remove(join(this.marks, name))));
    return new Set(names.map(Number));
  }
}
