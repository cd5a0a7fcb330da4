// The change under review: two trees, and the role of each file that differs.
import type { FileDiff } from "../git/diff.ts";
import type { Range } from "../git/range.ts";
import type { Store } from "../git/store.ts";
import type { Tree } from "../git/tree.ts";
import type { FileRole } from "../model/report.ts";
import type { FileKinds } from "../syntax/file_kinds.ts";
import type { Languages } from "../syntax/languages.ts";
import type { Sources } from "../syntax/sources.ts";
import type { Roles } from "./roles.ts";
import type { Selector } from "./selectors.ts";

export interface ChangedFile extends FileDiff {
  role: FileRole;
  /** Some of the fix is in it: it is neither prose, nor changed in its tests alone. */
  holdsFix: boolean;
  /** The reason for its role, for `plan`. */
  why: string;
  /** Of a `mixed` file without inline tests: its text in the red run. */
  redText?: string;
  /**
   * Where its use cannot be seen. A catch must hold with the `support` kept at the head, as only
   * the tests may need it. An `inert` file is a fix only if some test catches it.
   */
  doubt?: "support" | "inert";
}

export interface Change {
  range: Range;
  /** Holds both trees. */
  store: Store;
  base: Tree;
  head: Tree;
  files: ChangedFile[];
  roles: Roles;
  kinds: FileKinds;
  languages: Languages;
  /** What `--test` names. */
  selectors: Selector[];
  sources: { base: Sources; head: Sources };
  warnings: string[];
}
