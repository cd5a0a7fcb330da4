// Finds the tests that a change takes from one file to another, under whatever name.
import type { Source, TestDeclaration, TestDefinition } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import type { Change } from "./change.ts";
import { editsBetween, essenceOf } from "./edited_declarations.ts";

/** The head's definitions of those tests. */
export async function movedTests(change: Change): Promise<Set<TestDefinition>> {
  const gone: string[] = [];
  const come: [Source, TestDeclaration][] = [];
  for (const file of change.files.filter(({ role }) => role === "test" || role === "mixed")) {
    const base = file.base && await change.sources.base.get(file.basePath);
    const head = await change.sources.head.get(file.path);
    const edits = base && head && editsBetween(base, head);
    const added = edits?.tests.filter(({ how }) => how === "added").map(({ test }) => test);
    gone.push(...(edits?.removedTests ?? testsIn(base)).map((test) => essenceOf(base!, test)));
    come.push(...(added ?? testsIn(head)).map((test): [Source, TestDeclaration] => [head!, test]));
  }
  if (gone.length === 0) return new Set();
  const waiting = Map.groupBy(gone, (essence) => essence);
  const moved = come.filter(([source, test]) => waiting.get(essenceOf(source, test))?.pop());
  return new Set(moved.map(([, { definition }]) => definition));
}
