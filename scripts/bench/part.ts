// What a part of the benchmark is. Any file in this folder that exports a `part` is one.

export interface Part {
  /** Commands that must succeed, or else the part is skipped: `["go", "version"]`. */
  needs: string[][];
  /** Installs what it needs into `.tools/`, and throws rather than time a run that went wrong. */
  measure(): AsyncIterable<Figure>;
}

/** One row of the table: two measurements from this run, and so a ratio. */
export interface Figure {
  /** What was measured: "mutate, Go, per mutant". */
  work: string;
  /** What it is compared with, and a peer's version: "gremlins 0.6.0". */
  against: string;
  ours: number;
  theirs: number;
  /** Of `ours` and `theirs`. By default, seconds. */
  unit?: "MB";
  /** Gives the ratio the other way round: "2.0× faster" in place of "0.50×". */
  asSpeedUp?: true;
}
