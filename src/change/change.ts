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
