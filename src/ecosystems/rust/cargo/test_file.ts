// A file's tests as the workspace has them, and the names that the head knows them by.
// They differ in a red run: doctests stand on other lines, and a renamed file is another module.
import type { Files } from "../../../git/tree.ts";
import type { CaseResult } from "../../../model/results.ts";
import type { TestDefinition } from "../../../syntax/language.ts";
import { declarations, isRustTest, type TestFacts } from "../syntax/declarations.ts";
import { childrenOfFile, type Module, moduleOf, readSyntax } from "../syntax/modules.ts";
import { remembered } from "../syntax/remembered.ts";

export interface Test extends TestFacts {
  definition: TestDefinition;
}

export type Naming = Pick<CaseResult, "file" | "name" | "test" | "line" | "unordered">;

export const testsOfFile = remembered(async (path, files): Promise<Test[]> => {
  const place = { path, files, allTestCode: true };
  const found = await readSyntax(await files.text(path), (root) => declarations(root, place));
  return found.filter(isRustTest).map(({ facts, definition }) => ({ ...facts, definition }));
});

export class TestFile {
  readonly #byName: Map<string, Test[]>;
  readonly #atHead: Map<string, Test[]>;

  private constructor(
    /** Its path at the head. */
    readonly file: string,
    /** Its path in the workspace. */
    readonly path: string,
    readonly module: Module,
    readonly tests: Test[],
    private readonly childModules: string[],
    atHead: Test[],
  ) {
    this.#byName = Map.groupBy(tests, ({ definition }) => definition.name);
    this.#atHead = Map.groupBy(atHead, ({ identity }) => identity);
  }

  /** Undefined where no crate in the workspace includes the file. */
  static async read(
    file: string,
    head: Files,
    path: string,
    files: Files,
  ): Promise<TestFile | undefined> {
    const module = await moduleOf(path, files);
    if (!module) return undefined;
    const children = (await childrenOfFile(path, files)).filter(({ path }) => path.length > 0)
      .map((child) => prefixOf([...module.path, ...child.path]));
    const tests = await testsOfFile(path, files);
    return new TestFile(file, path, module, tests, children, await testsOfFile(file, head));
  }

  /** What a test is at the head. Examples with the same text can stand for each other. */
  originals(test: Test): Test[] {
    const alike = this.#atHead.get(test.identity) ?? [];
    if (alike.includes(test) || alike.length === 0) return [test];
    if (test.example !== undefined) return alike;
    const sameConditions = JSON.stringify(test.conditions);
    return [
      alike.find(({ conditions }) => JSON.stringify(conditions) === sameConditions) ?? alike[0]!,
    ];
  }

  /** Whether a name that a test binary lists belongs to this file's module. */
  holds(name: string): boolean {
    return name.startsWith(prefixOf(this.module.path)) &&
      !this.childModules.some((prefix) => name.startsWith(prefix));
  }

  /** The tests that could have made this name. There are several where `cfg` picks one. */
  makersOf(name: string): Test[] {
    const exact = this.#byName.get(name) ?? [];
    if (exact.length > 0 || !this.holds(name)) return exact;
    const scored = this.tests.filter(({ example }) => example === undefined).map((test) => ({
      test,
      score: likeness(name, test),
    }));
    const best = Math.max(0, ...scored.map(({ score }) => score));
    return best === 0 ? [] : scored.filter(({ score }) => score === best).map(({ test }) => test);
  }

  /** rustdoc can be a few lines off where other attributes stand among the doc comments. */
  exampleFor(item: string, line: number): Test | undefined {
    const examples = this.tests.filter(({ example }) => example !== undefined);
    const distance = ({ definition }: Test): number => Math.abs(definition.line - line);
    return examples.find((test) => distance(test) === 0) ??
      examples.filter(({ definition }) => definition.name.includes(` - ${item}(line `))
        .filter((test) => distance(test) <= 2).sort((a, b) => distance(a) - distance(b))[0];
  }

  /** How the report names what a binary calls `name`. */
  namings(name: string, test: Test | undefined): Naming[] {
    const { file } = this;
    if (!test) return [{ file, name, test: name }];
    return this.originals(test).map(({ definition, module, example }) => {
      const own = example === undefined
        ? prefixOf(module) + name.slice(prefixOf(test.module).length)
        : definition.name;
      return {
        file,
        name: own,
        test: definition.generates ? own : definition.name,
        line: definition.line,
        // The harness sorts by name, which keeps the order of rows only where they are numbered.
        unordered: !/::(test_)?case_\d+[^:]*$/.test(own),
      };
    });
  }
}

/** How well a name fits a test whose names are made by a macro. 0 is not at all. */
function likeness(name: string, { definition, module, isPlain, words }: Test): number {
  if (isPlain || !name.startsWith(prefixOf(module))) return 0;
  const flat = (path: string): string =>
    `_${path.slice(prefixOf(module).length).replaceAll("::", "_").toLowerCase()}_`;
  const [whole, own] = [flat(name), flat(definition.name)];
  const shared = new Set(words?.filter((word) => whole.includes(`_${word.toLowerCase()}_`)));
  const evidence = name.startsWith(`${definition.name}::`)
    ? 1e6
    : (whole.includes(own) ? 100 * own.length : 0) + shared.size;
  // Failing all else, a macro call answers for the names in its module that nothing else made.
  return evidence > 0 || words ? evidence + (module.length + 1) / 100 : 0;
}

function prefixOf(module: string[]): string {
  return module.map((name) => `${name}::`).join("");
}
