// Works out which file of the repository a reported case is from. Few tools simply say so.
import { isAbsolute } from "@std/path";
import { fileNameOf, inFolder, pathWithin } from "../../base/paths.ts";
import { importPathOf } from "../../ecosystems/go/importers.ts";
import { moduleOf } from "../../ecosystems/rust/syntax/modules.ts";
import type { Files } from "../../git/tree.ts";
import type { FileKinds } from "../../syntax/file_kinds.ts";
import type { XmlCase } from "./xml.ts";

/** A case, and the XML file that holds it: a repository path, if it lies in the workspace. */
export interface Reported extends XmlCase {
  report: string;
}

export class Homes {
  readonly #byName: Map<string, string[]>;
  readonly #testsByStem: Map<string, string[]>;

  constructor(private readonly root: string, files: Files, targets: string[], kinds: FileKinds) {
    const wanted = new Set(targets);
    const tests = files.paths.filter((path) => wanted.has(path) || kinds.isTestPath(path));
    this.#byName = Map.groupBy(files.paths, fileNameOf);
    this.#testsByStem = Map.groupBy(tests.filter((path) => BY_CLASS.test(path)), baseNameOf);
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
    // pytest gives a file that it cannot import no class, and the module's name.
    const byClass = this.#ofClass(classname || name, report);
    // Surefire can give a class's display name, and then only the suite has its real one.
    const bySuite = this.#ofClass(suites.at(-1)?.name ?? "", report);
    return byClass ?? (bySuite?.endsWith(".java") ? bySuite : undefined);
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

/** The languages whose tools name a test's class or module after its file. */
const BY_CLASS = /\.(py|java|kt|scala|groovy|cs|fs|vb|php|rb|swift)$/;

function classWords(classname: string): string[] {
  return /\s/.test(classname) ? [] : classname.split(/[.$+\\/]|::/).filter(Boolean);
}

/** The classes of a case within its file: what follows the module, or the package. */
export function classesOf({ classname }: XmlCase, file: string): string[] {
  const words = classWords(classname);
  const stem = words.lastIndexOf(baseNameOf(file));
  if (!BY_CLASS.test(file) || file.endsWith(".rb")) return [];
  if (file.endsWith(".java") && stem === -1 && /\s/.test(classname)) return [classname];
  if (file.endsWith(".py")) return words.slice(stem + 1);
  return stem === -1 ? classWords(classname.split(".").at(-1)!) : words.slice(stem);
}

/**
 * For a case that names no file, whether it can be from this one. Go and Rust name the package.
 * In other languages, a class must at least be mentioned there.
 */
export async function couldBeFrom(found: XmlCase, file: string, files: Files): Promise<boolean> {
  const { classname } = found;
  if (file.endsWith(".go")) {
    const { full, inModule } = await importPathOf(file, files);
    // gotestsum can be told to shorten the import path.
    return [full, inModule || ".", fileNameOf(full)].includes(classname);
  }
  if (file.endsWith(".rs")) {
    const module = await moduleOf(file, files);
    const [owner = "", target] = classname.split("::");
    const manifest = module && await files.text(inFolder(module.owner.folder, "Cargo.toml"));
    const isOwner = new RegExp(`^\\s*name\\s*=\\s*["']${RegExp.escape(owner)}["']`, "m");
    if (!module || !isOwner.test(manifest ?? "")) return false;
    const { kind, name } = module.crate;
    return target?.replaceAll("-", "_") ===
      (kind === "lib"
        ? undefined
        : `${kind === "test" ? "" : `${kind}/`}${name}`.replaceAll("-", "_"));
  }
  if (!BY_CLASS.test(file)) return true;
  const [outermost] = classWords(classname.split(".").at(-1)!);
  return !outermost || mentions(await files.text(file) ?? "", outermost);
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
