// What an ecosystem's habits say of a file, from its path alone.
import type { Files } from "../git/tree.ts";
import type { SharedSettings } from "./settings.ts";

/** The patterns are for a file's name, unless they say otherwise. */
export interface Conventions {
  testFiles: RegExp[];
  /** Deeper down, a file of such a name is as likely to be the product's own. */
  testFilesAtRoot?: RegExp[];
  /** For the name of a folder, beyond those that all ecosystems use. */
  testFolders?: RegExp[];
  /** Code and data that only tests use. */
  supportFiles?: RegExp[];
  /** Stand-ins for the code. Unlike support, a user's command may run one. */
  mockFiles?: RegExp[];
  /** What a project depends on, and how it builds. */
  manifests: RegExp[];
  /** What the manifests of other packages call the one with this manifest, in this folder. */
  packageNameIn?(manifest: string, folder: string): string | undefined;
  lockFiles: RegExp[];
  runnerConfigs: RegExp[];
  /** Code that can be a test under `--cmd`, although we cannot parse it. */
  unparsedCode?: RegExp[];
  /** How code takes something of which the machine has only one, such as a port. */
  sharedResources: string[];

  /** For the name of a git-ignored folder: dependencies, or what a tool keeps for itself. */
  installedFolders: RegExp[];
  /** The names of entries that show a folder of any name to hold dependencies. */
  environmentMarks?: string[];
  /** Git-ignored files that change what a runner does, imported or not. */
  localSettings?: RegExp[];
  code: CodeKind[];
  /** How to tell code from comments in files that no `Language` reads. */
  comments?: CommentSyntax[];
  /** Files that hold the settings of the tests beside those of the product. */
  sharedSettings?: SharedSettings[];
  /** The settings of a runner whose values name files that it loads for the tests. */
  setUpKeys?: string[];
  packageBuilds?: PackageBuilds;
}

export interface CommentSyntax {
  extension: RegExp;
  grammar?: string;
  /** Where there is no grammar: what starts a line that is all comment. */
  mark?: string;
}

/** Tells whether a git-ignored file could have been built from the fix. */
export interface CodeKind {
  extensions: string[];
  /** Machine code, which is made from a kind that `compilesToBinary`, or from one we do not know. */
  isBinary?: boolean;
  compilesToBinary?: boolean;
  /** It is part of its folder's code, even if nothing names it. */
  isAlwaysLoaded?: boolean;
  /** The place in a build folder from which code loads it by convention. */
  loadedFrom?: string;
  /** By default, it can be from any other kind. Undefined is a schema, a template or data. */
  canBeMadeFrom?(source: CodeKind | undefined): boolean;
  /** Whether a build makes it from a source of this kind, under the same name. */
  isCopyOf?(source: CodeKind): boolean;
  /** The sources in whose place this file would be loaded. */
  shadows?(file: string): string[];
}

/** Where tests load the packages beside their own through those packages' builds. */
export interface PackageBuilds {
  /** An ignored folder beside this file is the package's build, under whatever name. */
  manifest: string;
  output: CodeKind;
  /** The folders of the packages that the change needs, and whose builds cannot hold the fix. */
  clearOfFix(change: ChangeOutline): Promise<Set<string>>;
}

export interface ChangeOutline {
  head: Files;
  files: { path: string; holdsFix: boolean }[];
}
