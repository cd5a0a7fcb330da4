import type { Lines, Omission } from "./report.ts";
import type { TextEdit } from "../base/text_edit.ts";

/** One small defect in a changed line. */
export interface Mutant {
  /** The same for the same code, on every run and machine. */
  id: string;
  /** The family that made it: "boundary". */
  operator: string;
  /** How to make it from the head's text of `edit.path`. */
  edit: TextEdit;
  /** Not every warm path can try it. Any other edit keeps every line's number. */
  movesLines?: boolean;
  /** Where `original` starts and ends. Lines and columns count from 1, and the end is exclusive. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** What the report shows. */
  original: string;
  replacement: string;
  /** Under a budget, lower ranks go first: their survival says more. */
  rank: number;
  /** A comment `redgreen: ignore` silences it. */
  ignored: boolean;
  /** Why it is tried only under `--all-mutants`. */
  omitted?: Omission;
  /** See `MutantReport.input`. */
  input?: string;
  /** Another edit, which leaves the code as it is but fails on just that input. */
  detector?: TextEdit;
  /** The branch that it keeps from running. */
  skips?: Lines;
  /** The innermost block or function around it. */
  block?: Lines;
}
