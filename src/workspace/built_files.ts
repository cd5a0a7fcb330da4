// Tells which git-ignored files were built from the tracked ones, and so could hold the fix.
import { fileNameOf, folderOf, inFolder, stemOf } from "../base/paths.ts";
import type { Files } from "../git/tree.ts";
import type { PackageBuilds } from "../syntax/conventions.ts";
import type { FileKinds } from "../syntax/file_kinds.ts";
import type { WorkspaceChange } from "./source.ts";

const BUILD_FOLDER = /(^|\/)(_?build|dist(-\w+)?|out|esm|cjs|umd)\//;
const GENERATED = /gen|client|proto|api/i;
const GENERATOR = /(^|[/_.-])(gen|generat\w+|codegen|scripts?|tools?|build|templates?)[/_.-]/i;
const VERSION_STAMP = /^_*(scm_|build_?)?(version|about|info)_*$/i;
/** Too common to show that one file was made from another. */
const COMMON_STEM = /^(index|__init__|mod|main|lib|types)$/;

export class BuiltFiles {
  readonly #head: Files;
  readonly #kinds: FileKinds;
  readonly #fix: string[];

  constructor({ head, files, kinds }: WorkspaceChange) {
    this.#head = head;
    this.#kinds = kinds;
    this.#fix = files.filter(({ holdsFix }) => holdsFix).map(({ path }) => path);
  }

  isCode(path: string): boolean {
    return this.#kinds.codeKindOf(path) !== undefined;
  }

  isVersionStamp(path: string): boolean {
    return this.isCode(path) && VERSION_STAMP.test(stemOf(path));
  }

  isBuildFolder(path: string): boolean {
    return BUILD_FOLDER.test(path);
  }

  /** Where an ignored folder is the build of the package around it: how such packages are built. */
  packageBuildsAt(folder: string): PackageBuilds | undefined {
    if (GENERATED.test(fileNameOf(folder))) return undefined;
    return this.#kinds.conventions.map(({ packageBuilds }) => packageBuilds)
      .find((builds) => builds && this.#head.has(inFolder(folderOf(folder), builds.manifest)));
  }

  /** Whether an ignored file or folder is the tracked code again, compiled or copied. */
  isBuild(path: string, files: string[]): boolean {
    const output = files[0] === path ? undefined : this.packageBuildsAt(path)?.output;
    return files.some((file) => {
      const kind = this.#kinds.codeKindOf(file);
      if (!kind) return false;
      return kind === output || kind.shadows?.(file).some((source) => this.#head.has(source)) ||
        this.#fix.some((fix) => this.#isCopy(file, fix));
    });
  }

  couldHoldFix(file: string): boolean {
    if (this.isVersionStamp(file) && !this.isBuildFolder(file)) {
      return this.#fix.some((fix) => GENERATOR.test(fix));
    }
    return this.#fix.some((fix) =>
      this.isBuildFolder(file) || GENERATOR.test(fix) || sharesName(file, fix) ||
      (!this.#kinds.isManifest(fix) && this.#couldBeMadeFrom(file, fix))
    );
  }

  #isCopy(file: string, source: string): boolean {
    const [kind, from] = [file, source].map((path) => this.#kinds.codeKindOf(path));
    return stemOf(file) === stemOf(source) && !COMMON_STEM.test(stemOf(file)) &&
      from !== undefined && !!kind?.isCopyOf?.(from);
  }

  #couldBeMadeFrom(file: string, source: string): boolean {
    const [kind, from] = [file, source].map((path) => this.#kinds.codeKindOf(path));
    if (!kind) return false;
    if (kind.isBinary) return from === undefined || !!from.compilesToBinary;
    return kind.canBeMadeFrom?.(from) ?? kind !== from;
  }
}

/** As `user_pb2.py` and `user_string.go` do with `user.proto` and `user.go`. */
function sharesName(file: string, source: string): boolean {
  const stem = stemOf(source);
  return !COMMON_STEM.test(stem) && `_${stemOf(file)}_`.includes(`_${stem}_`);
}
