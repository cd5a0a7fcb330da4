// Finds the tests of the head that stand in the place of a test of the base.
import type { Change } from "../change/change.ts";
import { editsBetween, essenceOf, identityOf } from "../change/edited_declarations.ts";
import type { Source, TestDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import {
  givesCall,
  givesRow,
  type Inputs,
  inputsBeyond,
  inputsOf,
  readsAlike,
  type Row,
} from "./inputs.ts";

export interface Successor {
  source: Source;
  test: TestDeclaration;
}

/** Another test that gives the code the same input. It excuses a failure only by pinning the new behaviour. */
export interface Heir extends Successor {
  /** Set where it takes over only some rows of the old test's table. */
  rows?: Row[];
}

export interface Succession {
  /** The test itself: its namesake, or the same code under another name. */
  self?: Successor;
  heirs: Heir[];
}

interface ChangedTest extends Successor {
  isNew: boolean;
  essence: string;
  /** Only those that the change gives it. */
  inputs: Inputs;
}

/** Where a file of the base is at the head. */
export function pathAtHead({ files }: Change, basePath: string): string {
  return files.find((file) => file.basePath === basePath && file.base)?.path ?? basePath;
}

export class Successors {
  #changed?: Promise<ChangedTest[]>;

  constructor(private readonly change: Change) {}

  async of(source: Source, test: TestDeclaration): Promise<Succession> {
    const changed = (await (this.#changed ??= this.#changedTests()))
      .filter((each) => each.source.language === source.language);
    const now = await this.change.sources.head.get(pathAtHead(this.change, source.path));
    const namesakes = namesakesOf(test, now);
    const namesake = namesakes[namesakesOf(test, source).indexOf(test)] ?? namesakes.at(-1);
    const essence = essenceOf(source, test);
    const self = namesake
      ? { source: now!, test: namesake }
      : changed.find((each) => each.isNew && each.essence === essence);
    const others = changed.filter((each) => each.test !== self?.test);
    const inputs = inputsOf(source, test);
    const isLike = (each: ChangedTest): boolean =>
      ownNameOf(each.test) === ownNameOf(test) ||
      (inputs.calls.length + inputs.rows.length === 0 && readsAlike(inputs, each.inputs));
    const renamed = self ? [] : others.filter((each) => each.isNew && isLike(each));
    const lost = inputsBeyond(inputs, self && inputsOf(self.source, self.test));
    const heirs = heirsOf(lost.calls.length + lost.rows.length > 0 ? lost : inputs, others);
    return { self, heirs: [...renamed, ...heirs] };
  }

  async #changedTests(): Promise<ChangedTest[]> {
    const { files, sources } = this.change;
    const changed: ChangedTest[] = [];
    for (const { path, basePath, role } of files) {
      const source = (role === "test" || role === "mixed") && await sources.head.get(path);
      if (!source) continue;
      const base = await sources.base.get(basePath) ?? { ...source, declarations: [] };
      const { tests, relabelled } = editsBetween(base, source);
      for (const test of [...tests.map(({ test }) => test), ...relabelled]) {
        const [was] = namesakesOf(test, base);
        const inputs = inputsBeyond(inputsOf(source, test), was && inputsOf(base, was));
        changed.push({ source, test, isNew: !was, essence: essenceOf(source, test), inputs });
      }
    }
    return changed;
  }
}

/** Together they must make every call, as one alone may be the set-up that many tests share. */
function heirsOf(lost: Inputs, tests: ChangedTest[]): Heir[] {
  if (lost.rows.length > 0) {
    return tests.map((test) => ({
      ...test,
      rows: lost.rows.filter((row) => givesRow(test.inputs, row, lost)),
    }))
      .filter(({ rows }) => rows.length > 0);
  }
  const makers = lost.calls.map((call) => tests.filter(({ inputs }) => givesCall(inputs, call)));
  return makers.some(({ length }) => length === 0) ? [] : [...new Set(makers.flat())];
}

function namesakesOf(test: TestDeclaration, source: Source | undefined): TestDeclaration[] {
  return testsIn(source).filter((each) => identityOf(each) === identityOf(test));
}

function ownNameOf({ definition }: TestDeclaration): string | undefined {
  return definition.name.split(/::| › /).at(-1);
}
