// Tells from a failed test's output how it failed.
import type { Failure } from "../../../model/results.ts";

/** The source text from a place that a panic names, if that can be found. */
export type SourceAt = (file: string, line: number, column: number) => Promise<string | undefined>;

/** Before Rust 1.73 the message came first, in quotes. */
const PANIC = /panicked at (?:'(?<early>.*)', )?(?<file>.+?):(?<line>\d+):(?<column>\d+):?$/;
const UNMET_EXPECTATION =
  /^note: ((?:test|panic) did not .*?)(?: at \S+)?$|^(Test .* but it's marked .*)/;
const ASSERTION_MACRO = /^(\w+::)*(\w+_)?assert\w*\s*!/;

export async function failureIn(notes: string[], sourceAt: SourceAt): Promise<Failure> {
  if (notes.some((line) => line.startsWith("Couldn't compile the test."))) {
    const error = notes.find((line) => line.startsWith("error")) ?? "does not compile";
    return {
      kind: "build",
      message: error.replace(/^error(?:\[(\w+)\])?: /, (_, code) => code ? `${code}: ` : ""),
    };
  }
  const unmet = notes.map((line) => UNMET_EXPECTATION.exec(line)).findLast(Boolean);
  if (unmet) return { kind: "assertion", message: unmet[1] ?? unmet[2]! };
  const index = decisivePanic(notes);
  if (index === -1) {
    const said = notes.findLast((line) => line.startsWith("Error: ")) ?? notes[0] ?? "failed";
    return {
      kind: /^Test executable failed \(signal/.test(said) ? "crash" : "exception",
      message: said,
    };
  }
  const { early, file, line, column } = PANIC.exec(notes[index]!)?.groups ?? {};
  const message = early ?? messageIn(notes.slice(index + 1)) ?? notes[index]!;
  // An assertion with a message of its own prints only that, so the source has to tell.
  const isAssertion = /^(snapshot )?assertion\b/i.test(message) ||
    (file !== undefined &&
      ASSERTION_MACRO.test(await sourceAt(file, Number(line), Number(column)) ?? ""));
  return { kind: isAssertion ? "assertion" : "exception", message };
}

/** The last, as earlier ones may have been caught, unless it only passes on another thread's. */
function decisivePanic(notes: string[]): number {
  const panics = notes.flatMap((line, index) => line.includes("panicked at ") ? [index] : []);
  const own = panics.findLast((index) =>
    !/Any \{ \.\. \}|scoped thread panicked|JoinError::Panic/.test(notes[index + 1] ?? "")
  );
  return own ?? panics.at(-1) ?? -1;
}

/** With the two sides of a comparison on the same line. */
function messageIn(lines: string[]): string | undefined {
  const sides = lines.filter((line) => /^ +(left|right): /.test(line)).map((line) => line.trim());
  const first = lines.find((line) => line.trim() !== "");
  return first && sides.length > 0 ? `${first} (${sides.join(", ")})` : first;
}
