/** Hears what a run is doing. */
export interface Progress {
  /** A new stage begins. */
  step(text: string): void;
  /** Within a stage of many like parts, `done` of them are finished. */
  advance(label: string, done: number, total: number): void;
  /** Raw output of a runner, in pieces of any size. */
  output(text: string): void;
  /** Something that should stay on the screen. */
  note(text: string): void;
}

export const SILENT: Progress = { step() {}, advance() {}, output() {}, note() {} };
