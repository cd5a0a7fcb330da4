// Works out which file of the repository a reported case is from. Few tools simply say so.
import { isAbsolute } from "@std/path";
import { fileNameOf, pathWithin } from "../../base/paths.ts";
import type { Files } from "../../git/tree.ts";
import type { FileKinds } from "../../syntax/file_kinds.ts";
import { classWords, type JunitStyles } from "./style.ts";
import type { XmlCase } from "./xml.ts";

/** A case, and the XML file that holds it: a repository path, if it lies in the workspace. */
export interface Reported extends XmlCase {
  report: string;
}

export class FileFinder {
  readonly #byName: Map<string, string[]>;
  readonly #testsByStem: Map<string, string[]>;

  constructor(
    private readonly root: string,
    files: Files,
    targets: string[],
    kinds: FileKinds,
    readonly styles: JunitStyles,
  ) {
    const wanted = new Set(targets);
    const tests = files.paths.filter((path) => wanted.has(path) || kinds.isTestPath(path));
    this.#byName = Map.groupBy(files.paths, fileNameOf);
    this.#testsByStem = Map.groupBy(tests.filter((path) => styles.of(path).classesOf), baseNameOf);
  }

  /** A tool writes paths from its own working folder, which is usually above `near`. */
  resolve(written: string, near: string): string | undefined {
    const path = (isAbsolute(written) ? pathWithin(this.root, written) ?? "" : written)
      .replaceAll("\\", "/").replace(/^(\.\.?\/)+/, "");
    const fitting = (this.#byName.get(fileNameOf(path)) ?? [])
      .filter((each) => each === path || (!isAbsolute(written) && each.endsWith(`/${path}`)));
    const workingFolder = (each: string): string => each.slice(0, -path.length);
    const above = fitting.filter((each) => near.startsWith(workingFolder(each)));
    return best(above, (each) => workingFolder(each).length) ?? best(fitting, () => 0);
  }

  /** The file that a case names, by its path or by its class. */
  of({ file, classname, name, suites, report }: Reported): string | undefined {
    const paths = [file, classname, ...suites.map((suite) => suite.name).toReversed()];
    for (const written of paths) {
      const path = written?.includes(".") && this.resolve(written, report);
      if (path) return path;
    }
    // A file that cannot be loaded may have no class, and its module as its name.
    const byClass = this.#ofClass(classname || name, report);
    const bySuite = this.#ofClass(suites.at(-1)?.name ?? "", report);
    return byClass ?? (bySuite && this.styles.of(bySuite).suiteNamesClass ? bySuite : undefined);
  }

  #ofClass(name: string, report: string): string | undefined {
    const words = classWords(name);
    const candidates = words.flatMap((word, index) =>
      (this.#testsByStem.get(word) ?? []).map((path) => {
        const folders = path.split("/").slice(0, -1).toReversed();
        const fit = sharedStart(folders, words.slice(0, index).toReversed());
        const nearness = sharedStart(folders.toReversed(), report.split("/"));
        return { path, score: fit * 1000 + nearness };
      })
    );
    return best(candidates, ({ score }) => score)?.path;
  }
}

export function mentions(text: string, words: string): boolean {
  return words !== "" && new RegExp(`(?<!\\w)${RegExp.escape(words)}(?!\\w)`).test(text);
}

export function baseNameOf(path: string): string {
  return fileNameOf(path).replace(/\.[^.]*$/, "");
}

function sharedStart(these: string[], those: string[]): number {
  const end = these.findIndex((each, index) => each !== those[index]);
  return end === -1 ? these.length : end;
}

/** Undefined in a tie. */
function best<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  const [first, second] = items.toSorted((a, b) => score(b) - score(a));
  return second !== undefined && score(second) === score(first!) ? undefined : first;
}
