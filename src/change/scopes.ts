// Finds what a name means within one file of test code.
import type {
  Declaration,
  Rows,
  Source,
  SupportDeclaration,
  TestDeclaration,
} from "../syntax/language.ts";
import type { Node } from "../syntax/tree.ts";

export interface Table {
  /** The expression in the test. */
  node: Node;
  /** The constant that the expression names, where that is a literal table. */
  holder?: SupportDeclaration;
  rows?: Rows;
}

export class Scopes {
  readonly #byName = new Map<string, SupportDeclaration[]>();

  /** `removed` are the base's declarations that are gone: whoever still names one is affected. */
  constructor(readonly source: Source, removed: SupportDeclaration[] = []) {
    for (const declaration of [...source.declarations, ...removed]) {
      if (declaration.kind === "test") continue;
      for (const name of declaration.names) {
        this.#byName.set(name, [...this.#byName.get(name) ?? [], declaration]);
      }
    }
  }

  /** The innermost declarations of a name that `user` can see. Failing those, any member. */
  resolve(name: string, user: Declaration): SupportDeclaration[] {
    if (user.kind !== "test" && user.absolute) return [];
    const named = (this.#byName.get(name) ?? []).filter((declaration) => declaration !== user);
    const visible = named.filter((declaration) => encloses(declaration, user));
    if (visible.length === 0) return named.filter(({ member }) => member);
    const depth = Math.max(...visible.map(({ scope }) => scope.length));
    return visible.filter(({ scope }) => scope.length === depth);
  }

  tablesOf(test: TestDeclaration): Table[] {
    const { language } = this.source;
    return test.tables.map((node) => {
      const rows = language.rowsOf(node);
      if (rows) return { node, rows };
      const [holder, ...others] = this.resolve(node.text, test);
      const held = others.length === 0 && holder?.value && language.rowsOf(holder.value);
      return held ? { node, holder, rows: held } : { node };
    });
  }

  /** The names that a declaration refers to. */
  uses(declaration: Declaration): string[] {
    const { language } = this.source;
    const tables = declaration.kind === "test" ? this.tablesOf(declaration) : [];
    const holders = tables.flatMap(({ holder }) => holder ?? []);
    const nodes = [
      ...declaration.nodes,
      ...tables.map(({ node, holder }) => holder?.value ?? node),
    ];
    const names = [
      ...nodes.flatMap((node) => language.namesUsed(node)),
      ...declaration.alsoUses ?? [],
    ];
    // A test's own tables are compared row by row, so only what their rows use counts here.
    return [...new Set(names)].filter((name) => !holders.some(({ names }) => names.includes(name)));
  }
}

/** Whether `inner` lies in the scope where `outer` is declared. */
export function encloses(outer: Declaration, inner: Declaration): boolean {
  return outer.scope.every((name, depth) => inner.scope[depth] === name);
}
