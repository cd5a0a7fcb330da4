// Keeps what a build made beside the workspace, whose every restore removes it. Tests get copies,
// so that nothing they write is there for the next run.
import { cpSync } from "node:fs";
import { dirname, join, relative } from "@std/path";
import { ifMissing } from "../../../base/errors.ts";
import { lookAt, removeFolder } from "../../../base/folders.ts";
import { type Survey, surveyOf } from "../../../workspace/leftovers.ts";

interface BuildRecord<Notes> {
  /** How the workspace's files stood before the build. */
  inputs: [string, string][];
  /** The files and folders that it added, from the top of the workspace. */
  outputs: string[];
  notes: Notes;
}

export class KeptBuild<Notes> {
  private constructor(
    private readonly folder: string,
    private readonly record: BuildRecord<Notes>,
  ) {}

  static async read<Notes>(folder: string): Promise<KeptBuild<Notes> | undefined> {
    const text = await Deno.readTextFile(join(folder, "record.json")).catch(ifMissing);
    return text === undefined ? undefined : new KeptBuild(folder, JSON.parse(text));
  }

  /** Keeps all that the workspace has gained over `inputs`. */
  static async write<Notes>(
    folder: string,
    root: string,
    inputs: Survey,
    notes: Notes,
  ): Promise<KeptBuild<Notes>> {
    await removeFolder(folder);
    await Deno.mkdir(folder, { recursive: true });
    const outputs = [...surveyOf(root).keys()].filter((path) => !inputs.has(path))
      .map((path) => relative(root, path));
    copyAll(outputs, root, join(folder, "files"));
    const record = { inputs: [...inputs], outputs, notes };
    // Last, so that a record is never without its files.
    await Deno.writeTextFile(join(folder, "record.json"), JSON.stringify(record));
    return new KeptBuild(folder, record);
  }

  get notes(): Notes {
    return this.record.notes;
  }

  get time(): Date {
    return lookAt(join(this.folder, "record.json"))!.mtime!;
  }

  /** The paths that were added, written or removed since the build. */
  changedIn(now: Survey): string[] {
    const before = new Map(this.record.inputs);
    return [...new Set([...before.keys(), ...now.keys()])]
      .filter((path) => before.get(path) !== now.get(path));
  }

  putBack(root: string, isWanted: (output: string) => boolean = () => true): void {
    const wanted = this.record.outputs.filter((path) =>
      isWanted(join(root, path)) && !lookAt(join(root, path))
    );
    copyAll(wanted, join(this.folder, "files"), root);
  }
}

/** Files keep their times, by which Maven tells what to compile. */
function copyAll(paths: string[], from: string, to: string): void {
  for (const path of paths) {
    const [source, target] = [join(from, path), join(to, path)];
    const { isDirectory } = lookAt(source)!;
    Deno.mkdirSync(isDirectory ? target : dirname(target), { recursive: true });
    if (!isDirectory) cpSync(source, target, { preserveTimestamps: true, verbatimSymlinks: true });
  }
}
