// Tells which git-ignored files were built from the tracked ones, and so could hold the fix.
import { fileNameOf, folderOf, inFolder } from "../base/paths.ts";
import { isManifest } from "../engine/manifests.ts";
import type { Files } from "../git/tree.ts";

/** Extensions by the kind of code that they hold. */
const KINDS = {
  python: ["py"],
  script: ["js", "mjs", "cjs", "jsx"],
  typed: ["ts", "mts", "cts", "tsx", "vue", "svelte"],
  go: ["go"],
  rust: ["rs"],
  java: ["java", "kt"],
  ruby: ["rb"],
  binary: ["so", "pyd", "dylib", "dll", "node", "wasm"],
};

type Kind = keyof typeof KINDS;

export const CODE_EXTENSIONS: string[] = Object.values(KINDS).flat();

const KIND_OF = new Map(
  Object.entries(KINDS).flatMap(([kind, all]) => all.map((each) => [each, kind as Kind])),
);

const BUILD_FOLDER = /(^|\/)(_?build|dist(-\w+)?|out|esm|cjs|umd)\//;
const GENERATED = /gen|client|proto|api/i;
const GENERATOR = /(^|[/_.-])(gen|generat\w+|codegen|scripts?|tools?|build|templates?)[/_.-]/i;
const VERSION_STAMP = /^_*(scm_|build_?)?(version|about|info)_*$/i;
/** Too common to show that one file was made from another. */
const COMMON_STEM = /^(index|__init__|mod|main|lib|types)$/;

function kindOf(path: string): Kind | undefined {
  return KIND_OF.get(path.slice(path.lastIndexOf(".") + 1));
}

export function isCode(path: string): boolean {
  return kindOf(path) !== undefined;
}

/** The name by which code imports it: `_speedups` for `pkg/_speedups.abi3.so`. */
export function stemOf(path: string): string {
  return fileNameOf(path).replace(/(?<=.)\..*/s, "");
}

export function isVersionStamp(path: string): boolean {
  return isCode(path) && VERSION_STAMP.test(stemOf(path));
}

export interface ChangeOutline {
  head: Files;
  files: { path: string; holdsFix: boolean }[];
}

export class BuiltFiles {
  readonly #head: Files;
  readonly #fix: string[];

  constructor({ head, files }: ChangeOutline) {
    this.#head = head;
    this.#fix = files.filter(({ holdsFix }) => holdsFix).map(({ path }) => path);
  }

  isBuildFolder(path: string): boolean {
    return BUILD_FOLDER.test(path);
  }

  /** An ignored folder at the top of a JavaScript package is its build, under whatever name. */
  isOutputFolder(folder: string): boolean {
    return !GENERATED.test(fileNameOf(folder)) &&
      this.#head.has(inFolder(folderOf(folder), "package.json"));
  }

  /** Whether an ignored file or folder is the tracked code again, compiled or copied. */
  isBuild(path: string, files: string[]): boolean {
    const isOutputFolder = files[0] !== path && this.isOutputFolder(path);
    return files.some((file) =>
      (isOutputFolder && kindOf(file) === "script") || this.#shadowsSource(file) ||
      this.#fix.some((fix) => isTwin(file, fix))
    );
  }

  /** `a.js` beside `a.ts`, and `a.so` beside `a.py`, are loaded in their source's place. */
  #shadowsSource(file: string): boolean {
    const kind = kindOf(file);
    const sources = kind === "script" ? KINDS.typed : kind === "binary" ? KINDS.python : [];
    const bare = kind === "binary"
      ? inFolder(folderOf(file), stemOf(file))
      : file.replace(/\.\w+$/, "");
    return sources.some((extension) => this.#head.has(`${bare}.${extension}`));
  }

  couldHoldFix(file: string): boolean {
    if (isVersionStamp(file) && !this.isBuildFolder(file)) {
      return this.#fix.some((fix) => GENERATOR.test(fix));
    }
    return this.#fix.some((fix) =>
      this.isBuildFolder(file) || GENERATOR.test(fix) || sharesName(file, fix) ||
      (!isManifest(fix) && couldBeMadeFrom(kindOf(file), kindOf(fix)))
    );
  }
}

function isTwin(file: string, source: string): boolean {
  const [kind, from] = [kindOf(file), kindOf(source)];
  return stemOf(file) === stemOf(source) && !COMMON_STEM.test(stemOf(file)) &&
    (kind === "script"
      ? from === "script" || from === "typed"
      : kind === "python" && from === kind);
}

/** As `user_pb2.py` and `user_string.go` do with `user.proto` and `user.go`. */
function sharesName(file: string, source: string): boolean {
  const stem = stemOf(source);
  return !COMMON_STEM.test(stem) && `_${stemOf(file)}_`.includes(`_${stem}_`);
}

/** An undefined kind is a schema, a template, data, or a language such as C. */
function couldBeMadeFrom(kind: Kind | undefined, source: Kind | undefined): boolean {
  if (kind === "binary") return source === undefined || source === "rust" || source === "go";
  if (kind === "script") return true;
  return kind !== undefined && kind !== source && !(kind === "typed" && source === "script");
}
