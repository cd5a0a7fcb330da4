// The tests to judge, by file, each with the strongest reason that it has.
import type { TestRole } from "../model/report.ts";
import type { Source, TestDefinition } from "../syntax/language.ts";
import { definitionsIn } from "../syntax/sources.ts";
import type { RowEdit } from "./edited_declarations.ts";

export interface Reason {
  role: TestRole;
  /** For `plan`: "uses make_user, which changed". */
  why: string;
  /** The changed file that is the reason, where it is not the test itself that changed. */
  cause?: string;
  /**
   * Where nothing in the test names its cause: a hook serves it, or it merely lies in the folder of
   * a data file that no test is seen to read.
   */
  link?: "hook" | "folder";
  /** Of a `guard`: the role that it has without its comment. */
  unguardedRole?: TestRole;
  /** Selectors, where only the cases that they name count. */
  only?: string[];
  /** Of a file that we cannot parse: the tests that the base lacks are `changed`. */
  compareNames?: boolean;
}

export interface PlannedTest extends Reason {
  definition: TestDefinition;
  /** Set where only rows of its tables changed. */
  rows?: RowEdit;
  /** Something else that it uses changed too, and with that its old rows may have. */
  alsoAffected?: boolean;
}

export interface PlannedFile {
  path: string;
  /** Every test that syntax shows in it, planned or not. */
  definitions: TestDefinition[];
  tests: Map<TestDefinition, PlannedTest>;
  /** Set where the whole file runs: the reason for the tests that syntax does not show. */
  rest?: Reason;
}

export function reasonsIn({ tests, rest }: PlannedFile): Reason[] {
  return [...tests.values(), ...rest ? [rest] : []];
}

const STRONGEST_FIRST: TestRole[] = ["selected", "guard", "changed", "affected", "context"];

export class PlannedTests {
  readonly files = new Map<string, PlannedFile>();

  add(path: string, source: Source | undefined, test: PlannedTest): void {
    const { tests } = this.#file(path, source);
    const known = tests.get(test.definition);
    const both = known ? [known, test].filter(({ role }) => role !== "context") : [];
    const rows = both.find(({ rows }) => rows)?.rows;
    const widened = rows && both.length > 1 && { rows, alsoAffected: true };
    tests.set(test.definition, { ...stronger(known, test), ...widened });
  }

  addFile(path: string, source: Source | undefined, reason: Reason): void {
    const file = this.#file(path, source);
    file.rest = stronger(file.rest, reason);
    for (const definition of file.definitions) this.add(path, source, { definition, ...reason });
  }

  #file(path: string, source: Source | undefined): PlannedFile {
    const file = this.files.get(path) ??
      { path, definitions: definitionsIn(source), tests: new Map() };
    this.files.set(path, file);
    return file;
  }
}

function stronger<Kind extends Reason>(known: Kind | undefined, added: Kind): Kind {
  if (!known) return added;
  if (known.only) return { ...added, only: added.only && [...known.only, ...added.only] };
  if (known.role === added.role) return known.link && !added.link ? added : known;
  return STRONGEST_FIRST.indexOf(added.role) < STRONGEST_FIRST.indexOf(known.role) ? added : known;
}
