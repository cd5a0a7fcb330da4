// The classes of one file, each with what it inherits from the others.
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";
import { decoratorsOf, lastWord, undecorated } from "./calls.ts";
import { namesBound } from "./names.ts";
import { definedName, type Statement, statementsIn } from "./statements.ts";

export interface PythonClass {
  name: string;
  statement: Statement;
  /** Its own and its ancestors'. */
  decorators: Node[];
  /** Its decorators, and the bases that come from other files. */
  header: Node[];
  foreignBases: string[];
  /** Its own statements, after those that it inherits. */
  members: Statement[];
  overridden: Statement[];
  /** It has `__test__ = False`. */
  optsOut: boolean;
}

export class Classes {
  readonly #byNode = new Map<number, PythonClass>();
  readonly #byName = new Map<string, PythonClass>();
  readonly #extended = new Set<PythonClass>();

  constructor(statements: Statement[]) {
    for (const statement of statements) this.#read(statement);
  }

  definedBy({ node }: Statement): PythonClass | undefined {
    return this.#byNode.get(node.id);
  }

  isExtended(found: PythonClass): boolean {
    return this.#extended.has(found);
  }

  #read(statement: Statement): void {
    const name = definedName(statement.node, "class");
    if (name === undefined) return;
    const definition = undecorated(statement.node);
    const own = statementsIn(field(definition, "body"));
    for (const member of own) this.#read(member);

    const bases = childrenOf(field(definition, "superclasses"));
    const parents = bases.flatMap((base) => this.#parent(base) ?? []);
    const foreign = bases.filter((base) => !this.#parent(base));
    for (const parent of parents) this.#extended.add(parent);
    const { members, overridden } = inherit(own, parents);
    const decorators = decoratorsOf(statement.node);
    const setting = members.findLast((member) => memberName(member) === "__test__");
    const found = {
      name,
      statement,
      members,
      overridden,
      decorators: [...parents.flatMap((parent) => parent.decorators), ...decorators],
      header: [
        ...statement.conditions,
        ...parents.flatMap((parent) => parent.header),
        ...decorators,
        ...foreign,
      ],
      foreignBases: [
        ...parents.flatMap((parent) => parent.foreignBases),
        ...foreign.map(lastWord).filter((word) => word !== "" && word !== "object"),
      ],
      optsOut: field(childrenOf(setting?.node)[0], "right")?.type === "false",
    };
    this.#byNode.set(statement.node.id, found);
    this.#byName.set(name, found);
  }

  /** `Outer.Base` is of this file only if `Outer` is. */
  #parent(base: Node): PythonClass | undefined {
    const outer = field(base, "object");
    return outer && !this.#parent(outer) ? undefined : this.#byName.get(lastWord(base));
  }
}

/** The first class to define a name gives it its meaning. */
function inherit(
  own: Statement[],
  parents: PythonClass[],
): Pick<PythonClass, "members" | "overridden"> {
  const taken = new Set(own.map(memberName));
  const members: Statement[] = [];
  const overridden = parents.flatMap((parent) => parent.overridden);
  for (const parent of parents) {
    const fresh = parent.members.filter((member) => !members.includes(member));
    for (const member of fresh) (taken.has(memberName(member)) ? overridden : members).push(member);
    for (const member of fresh) taken.add(memberName(member));
  }
  return { members: [...members, ...own], overridden };
}

function memberName({ node }: Statement): string | undefined {
  const [expression] = childrenOf(node);
  return definedName(node, "function") ?? definedName(node, "class") ??
    (expression?.type === "assignment" ? namesBound(expression)[0] : undefined);
}
