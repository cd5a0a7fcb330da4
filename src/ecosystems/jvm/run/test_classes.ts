// The compiled tests of one JVM: which file each class is from, and which inherits from which.
import { relative, SEPARATOR } from "@std/path";
import { followed } from "../../../base/folders.ts";
import { fileNameOf, folderOf } from "../../../base/paths.ts";
import { surveyOf } from "../../../workspace/leftovers.ts";
import { type ClassFile, readClassFile } from "./class_file.ts";

export class TestClasses {
  readonly #byName = new Map<string, ClassFile>();
  readonly #bySource: Map<string, ClassFile[]>;
  readonly #byParent = new Map<string, ClassFile[]>();

  constructor(folders: string[]) {
    for (const type of folders.filter(followed).flatMap(classesUnder)) {
      this.#byName.set(type.name, type);
      for (const parent of type.parents) {
        this.#byParent.set(parent, [...this.#byParent.get(parent) ?? [], type]);
      }
    }
    this.#bySource = Map.groupBy(
      this.#byName.values(),
      // A build can leave the name of the source out.
      ({ name, source }) => source ?? `${nestingOf(name)[0]}.java`,
    );
  }

  named(name: string): ClassFile | undefined {
    return this.#byName.get(name);
  }

  /** Files of one name are told apart by their packages, whose folders a file need not be in. */
  from(file: string): ClassFile[] {
    const byPackage = Map.groupBy(
      this.#bySource.get(fileNameOf(file)) ?? [],
      ({ name }) => name.split(".").slice(0, -1).join("/"),
    );
    const folders = folderOf(file).split("/").toReversed();
    const fit = (path: string): number => {
      const parts = path.split("/").filter(Boolean).toReversed();
      const shared = parts.findIndex((part, index) => part !== folders[index]);
      return shared === -1 ? parts.length + 0.5 : shared;
    };
    const [best] = [...byPackage.keys()].toSorted((a, b) => fit(b) - fit(a));
    return best === undefined ? [] : byPackage.get(best)!;
  }

  /** Those that extend or implement it, at any remove. */
  heirsOf({ name }: ClassFile): ClassFile[] {
    return (this.#byParent.get(name) ?? []).flatMap((heir) => [heir, ...this.heirsOf(heir)]);
  }

  /** The class itself, or the nearest above it, that has a method of this name. */
  declaring(type: ClassFile | undefined, method: string): ClassFile | undefined {
    if (!type || type.methods.some(({ name }) => name === method)) return type;
    return type.parents.map((name) => this.declaring(this.named(name), method)).find(Boolean);
  }
}

/** `shop.PriceTest$Inner` gives PriceTest and Inner. */
export function nestingOf(className: string): string[] {
  return className.split(".").at(-1)!.split("$");
}

function classesUnder(folder: string): ClassFile[] {
  return [...surveyOf(folder).keys()]
    // Anonymous and local classes hold no tests.
    .filter((path) => path.endsWith(".class") && !/\$\d|-info\.class$/.test(relative(folder, path)))
    .flatMap((path) => {
      try {
        const type = readClassFile(Deno.readFileSync(path));
        // A resource can be a class file too, or only be named as one.
        return relative(folder, path) === `${type.name.replaceAll(".", SEPARATOR)}.class`
          ? type
          : [];
      } catch {
        return [];
      }
    });
}
