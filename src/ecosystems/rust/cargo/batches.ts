// Sorts the tests that a run is asked for by the binary that holds them.
import type { Request, Target } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import type { Condition } from "../syntax/conditions.ts";
import type { Binary } from "./command_line.ts";
import { canHold, featuresFor } from "./features.ts";
import { type Naming, type Test, TestFile } from "./test_file.ts";

/** What is wanted of one file in one binary. */
interface WantedOfFile {
  source: TestFile;
  tests: Set<Test>;
  /** Also the tests that syntax does not show. */
  rest: boolean;
  /** Where given, only the cases of these names. */
  only?: Set<string>;
}

/** For each name that a binary has for a test, the cases that its result stands for. */
export type WantedTests = Map<string, Naming[]>;

const DOCTEST = /^(?<file>.+?) - (?<item>.*)\(line (?<line>\d+)\)$/;

export class Batch {
  readonly parts: WantedOfFile[] = [];

  /** `enabled` is undefined where the user chose the features. */
  constructor(readonly binary: Binary, private readonly enabled: Set<string> | undefined) {}

  /** The same for the same binary. */
  get key(): string {
    const { crate, doctests, features } = this.binary;
    return JSON.stringify([crate.root, doctests, features]);
  }

  get files(): string[] {
    return this.parts.map(({ source }) => source.file);
  }

  get tests(): Test[] {
    return this.parts.flatMap(({ tests }) => [...tests]);
  }

  /** Whether only the binary can tell what its tests are called. */
  get needsList(): boolean {
    return this.parts.some(({ rest }) => rest) || this.tests.some(({ isPlain }) => !isPlain);
  }

  /** Of the names that the binary has, the wanted ones, in the order of the source. */
  wantedAmong(names: string[]): WantedTests {
    const wanted: WantedTests = new Map();
    for (const part of this.parts) {
      const { source, tests, rest, only } = part;
      const found = names.flatMap((name) => {
        const test = this.#makerOf(name, part);
        const isWanted = test
          ? tests.has(test)
          : rest && !this.binary.doctests && source.holds(name);
        const namings = isWanted ? source.namings(name, test) : [];
        const cases = namings.filter(({ name }) => only?.has(name) ?? true);
        return cases.length > 0 ? [{ name, cases }] : [];
      });
      found.sort((a, b) =>
        (a.cases[0]!.line ?? 0) - (b.cases[0]!.line ?? 0) || byNumbers(a.name, b.name)
      );
      for (const { name, cases } of found) wanted.set(name, [...wanted.get(name) ?? [], ...cases]);
    }
    return wanted;
  }

  /** The wanted tests by the names of their definitions, where the binary is not asked. */
  get names(): string[] {
    return [...new Set(this.tests.map(({ definition }) => definition.name))];
  }

  #makerOf(name: string, { source, tests }: WantedOfFile): Test | undefined {
    if (this.binary.doctests) {
      const { file = "", item = "", line } = DOCTEST.exec(name)?.groups ?? {};
      const isHere = `/${source.path}`.endsWith(`/${file.replaceAll("\\", "/")}`);
      return isHere ? source.exampleFor(item, Number(line)) : undefined;
    }
    const makers = source.makersOf(name);
    if (makers.length < 2) return makers[0];
    const compiled = makers.filter(({ conditions }) => canHold(conditions, this.enabled));
    return compiled.find((test) => tests.has(test)) ?? compiled[0];
  }
}

export interface Sorted {
  batches: Batch[];
  /** The targets that no crate includes. */
  outsideCrates: Target[];
}

export interface Layout {
  /** The files as they will be compiled. */
  files: Files;
  /** Where a file of the head is among them. */
  pathOf(file: string): string;
  choosesFeatures: boolean;
}

export async function sortIntoBatches(request: Request, layout: Layout): Promise<Sorted> {
  const batches = new Map<string, Batch>();
  const outsideCrates: Target[] = [];
  for (const target of request.targets) {
    const source = await TestFile.read(
      target.file,
      request.head,
      layout.pathOf(target.file),
      layout.files,
    );
    if (!source) {
      outsideCrates.push(target);
      continue;
    }
    const only = target.cases && new Set(target.cases.map(({ name }) => name));
    const partFor = (conditions: Condition[], doctests: boolean): WantedOfFile => {
      const { owner, crate } = source.module;
      const choice = layout.choosesFeatures ? undefined : featuresFor(source.module, conditions);
      const features = choice?.flags ?? [];
      const fresh = new Batch({ owner, crate, doctests, features }, choice?.enabled);
      const batch = batches.get(fresh.key) ?? fresh;
      batches.set(batch.key, batch);
      if (batch.parts.at(-1)?.source !== source) {
        batch.parts.push({ source, tests: new Set(), rest: false, only });
      }
      return batch.parts.at(-1)!;
    };
    for (const test of wantedOf(source, target)) {
      partFor(test.conditions, test.example !== undefined).tests.add(test);
    }
    const wantsRest = target.cases?.some(({ line }) => line === undefined) ?? !target.tests;
    if (wantsRest) partFor(source.module.conditions, false).rest = true;
  }
  // Doctests go last: they are by far the slowest.
  const inOrder = [...batches.values()].sort((a, b) =>
    Number(a.binary.doctests) - Number(b.binary.doctests)
  );
  return { batches: inOrder, outsideCrates };
}

function wantedOf(source: TestFile, { tests, cases }: Target): Test[] {
  const lines = cases && new Set(cases.map(({ line }) => line));
  const names = tests && Map.groupBy(tests, ({ name }) => name);
  return source.tests.filter((test) =>
    source.originals(test).some(({ definition: { name, line } }) =>
      lines?.has(line) ?? names?.has(name) ?? true
    )
  );
}

/** `case_2` comes before `case_10`. */
function byNumbers(a: string, b: string): number {
  const padded = (name: string): string =>
    name.replace(/\d+/g, (digits) => digits.padStart(9, "0"));
  return padded(a) < padded(b) ? -1 : 1;
}
