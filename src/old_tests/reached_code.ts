// The functions of the product that some tests may reach, by the names that lead from one to the next.
import type { Change } from "../change/change.ts";
import { Scopes } from "../change/scopes.ts";
import type { Declaration, Source, TestDeclaration } from "../syntax/language.ts";
import { childrenOf, field, lastLineOf, lineOf, type Node } from "../syntax/tree.ts";

export interface ReachedFunction {
  path: string;
  lines: Set<number>;
}

/** Beyond this many calls, most of what a name finds is a namesake. */
const MOST_CALLS = 3;
const MOST_FILES = 50;

/** The nearest first. */
export async function functionsReachedBy(
  change: Change,
  tests: { source: Source; test: TestDeclaration }[],
): Promise<ReachedFunction[]> {
  const reached: ReachedFunction[] = [];
  const known = new Set<string>();
  let users = tests.map(({ source, test }) => ({ source, text: withHelpers(source, test) }));
  for (let calls = 1; calls <= MOST_CALLS && users.length > 0; calls++) {
    const names = new Set(users.flatMap(({ text }) => text.match(/[A-Za-z_$][\w$]*/g) ?? []));
    const next: typeof users = [];
    for (const source of await sourcesWith(change, names, users.map(({ source }) => source))) {
      for (const node of definitionsNamed(source, names)) {
        if (known.has(`${source.path}:${node.startIndex}`)) continue;
        known.add(`${source.path}:${node.startIndex}`);
        const lines = Array.from(
          { length: lastLineOf(node) - lineOf(node) + 1 },
          (_, index) => lineOf(node) + index,
        );
        reached.push({ path: source.path, lines: new Set(lines) });
        next.push({ source, text: node.text });
      }
    }
    users = next;
  }
  return reached;
}

function withHelpers(source: Source, test: TestDeclaration): string {
  const scopes = new Scopes(source);
  const parts = new Set<Declaration>([
    test,
    ...source.declarations.filter(({ kind }) => kind === "hook"),
  ]);
  for (const part of parts) {
    for (const name of scopes.uses(part)) {
      for (const helper of scopes.resolve(name, part)) parts.add(helper);
    }
  }
  return [...parts].flatMap(({ nodes }) => nodes.map(({ text }) => text)).join("\n");
}

/** Of the product's files that hold any of the names, those that the users import come first. */
async function sourcesWith(
  { head, roles, languages, sources }: Change,
  names: Set<string>,
  users: Source[],
): Promise<Source[]> {
  const paths: string[] = [];
  for (const path of await head.containing([...names].filter(({ length }) => length > 1))) {
    if (
      users.some(({ language }) => language === languages.of(path)) &&
      !await roles.isTestSide(path, head)
    ) paths.push(path);
  }
  const distinct = [...new Set(users)];
  const isNear = (path: string): boolean =>
    distinct.some((user) => user.path === path || user.language.reaches(user, path));
  const { near = [], far = [] } = Object.groupBy(paths, (path) => isNear(path) ? "near" : "far");
  const found = await Promise.all(
    [...near, ...far].slice(0, MOST_FILES).map((path) => sources.head.get(path)),
  );
  return found.filter((source) => source !== undefined);
}

/** Functions, and the classes and constants that go by one of these names. */
function definitionsNamed({ root }: Source, names: Set<string>): Node[] {
  const found: Node[] = [];
  const pending = childrenOf(root);
  for (const node of pending) {
    const name = (field(node, "name") ?? field(node, "left"))?.text.split(".").at(-1) ?? "";
    const hasCode = ["body", "value", "right"].some((part) => field(node, part));
    if (hasCode && names.has(name)) found.push(node);
    else if (!/function|method/.test(node.type)) pending.push(...childrenOf(node));
  }
  return found;
}
