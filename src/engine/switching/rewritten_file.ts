// A source file with many mutants in it at once, which knows whose code is on each line.
import type { Mutant } from "../../model/mutant.ts";

/** A mutant under the number that chooses it, from 1. */
export interface Choice {
  mutant: Mutant;
  number: number;
}

/** What an error in a piece of code is about. */
export interface Subject {
  /** The mutants that cannot stay in the build with it. */
  choices: Choice[];
  /** The code is one mutant's own, which would then not build alone either. */
  isMutant: boolean;
}

export class RewrittenFile {
  text = "";
  /** The number of each mutant in it, with the mark that a run leaves on coming to that mutant. */
  readonly marks = new Map<number, number>();
  readonly #regions: { firstLine: number; lastLine: number; subject: Subject }[] = [];
  #line = 1;

  /** Code with a subject must end its last line. */
  write(code: string, subject?: Subject): this {
    const firstLine = this.#line;
    this.text += code;
    this.#line += code.split("\n").length - 1;
    if (subject) this.#regions.push({ firstLine, lastLine: this.#line - 1, subject });
    return this;
  }

  writeMutant(code: string, choice: Choice, mark: number): void {
    this.write(code, { choices: [choice], isMutant: true });
    this.marks.set(choice.number, mark);
  }

  subjectAt(line: number): Subject | undefined {
    return this.#regions.find(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine)
      ?.subject;
  }
}
