// Follows a part that cannot load to the parts that need it, as far as names make that certain.
// A run of the pruned tests with the fix shows the rest.
import { fileNameOf, folderOf } from "../../../base/paths.ts";
import type { Loss } from "../../../syntax/language.ts";
import { sees } from "../../../syntax/prune.ts";
import { descendants, field } from "../../../syntax/tree.ts";
import { isBuiltIn } from "./builtins.ts";
import { asAttribute } from "./names.ts";
import { isClass, isFixture, isFunction, isImport, type Part, pathOf } from "./parts.ts";

export class Breakage {
  /** Each with the message of the error that is to blame. */
  readonly broken = new Map<Part, string>();
  /** Those that fail as the file loads. The others fail only when they are called. */
  readonly unloadable = new Set<Part>();
  readonly #classes: Map<string, Part>;

  constructor(
    private readonly parts: Part[],
    private readonly isThrown: (message: string) => boolean,
  ) {
    this.#classes = new Map(parts.filter(isClass).map((part) => [pathOf(part), part]));
  }

  add(part: Part, message: string, isUnloadable = true): void {
    const isKnown = isUnloadable ? this.unloadable.has(part) : this.broken.has(part);
    // A call may never get to the value, and nothing counts as a catch on a guess.
    const isGuess = !isUnloadable && part.declaration.kind === "helper" && this.isThrown(message);
    if (isKnown || isGuess) return;
    if (isUnloadable) this.unloadable.add(part);
    if (!this.broken.has(part)) this.broken.set(part, message);
    // A test asks for a fixture by a parameter, and hears of it when that fails.
    if (part.declaration.kind === "test" || isFixture(part)) return;
    const takesAll = isImport(part) && importedBy(part) === "*";
    for (const name of takesAll ? this.#unbound() : part.names) {
      this.#addUsers(name, message, (user) => this.#means(part, user));
    }
    if (isClass(part)) {
      const inside = this.parts.filter((each) => this.#classesAround(each).includes(part));
      for (const member of inside) this.add(member, message, isUnloadable);
    } else if (!this.isThrown(message)) this.#addOwner(part, message);
  }

  /** Adds the users of what another file has lost. */
  addLoss({ file, names, holder, message }: Loss): void {
    const name = fileNameOf(file);
    const module = name === "__init__.py" ? fileNameOf(folderOf(file)) : name.replace(/\.py$/, "");
    const isFrom = (part: Part): boolean => {
      const source = field(part.statement, "module_name")?.text;
      return source?.split(".").at(-1) === module ||
        (name === "__init__.py" && !!source?.endsWith("."));
    };
    const imports = this.parts.filter(isImport);
    const aliasesOf = (name: string): Part[] => imports.filter((part) => importedBy(part) === name);
    const holders = holder === undefined
      ? aliasesOf(module).flatMap(({ names }) => names)
      : [holder, asAttribute(holder), ...aliasesOf(holder).flatMap(({ names }) => names)];
    const takesAll = imports.some((part) => isFrom(part) && importedBy(part) === "*");
    for (const lost of names) {
      const isOwn = (user: Part): boolean => this.#meaningsOf(lost, user).length > 0;
      const attribute = holder === undefined ? asAttribute(lost) : lost;
      this.#addUsers(
        attribute,
        message,
        (user) => (holder === undefined || !isOwn(user)) && this.#namesAny(user, holders),
      );
      if (holder !== undefined) continue;
      for (const part of aliasesOf(lost).filter(isFrom)) this.add(part, message);
      if (takesAll) this.#addUsers(lost, message, (user) => !isOwn(user));
    }
  }

  /** What `import *` may have brought. */
  #unbound(): string[] {
    const bound = new Set(this.parts.flatMap(({ names }) => names));
    const roots = this.parts.filter(({ statement }) => statement.type === "import_statement")
      .map(({ declaration }) => declaration.nodes[0]!.text.split(".")[0]!);
    return [...new Set(this.parts.flatMap(({ uses }) => uses))].filter((name) =>
      !name.startsWith(".") && !bound.has(name) && !roots.includes(name) && !isBuiltIn(name)
    );
  }

  #addUsers(name: string, message: string, isMeant: (user: Part) => boolean): void {
    for (const user of this.parts.filter((part) => part.uses.includes(name) && isMeant(part))) {
      this.add(user, message, user.loads.includes(name));
    }
  }

  /** Without one of its attributes a class may still work, but not as its author meant. */
  #addOwner(member: Part, message: string): void {
    const owner = this.#classesAround(member).at(-1);
    const isImplicit = !isFunction(member) || /^\.__\w+__$/.test(member.names[0] ?? "");
    if (!owner || !isImplicit) return;
    const tests = this.parts.filter((part) =>
      part.declaration.kind === "test" && this.#classesAround(part).includes(owner)
    );
    if (tests.length === 0) return this.add(owner, message);
    // What the tests of another file's base class use cannot be seen from here.
    for (const test of tests.filter(({ statement }) => statement.id === owner.statement.id)) {
      this.add(test, message, false);
    }
  }

  #means(cause: Part, user: Part): boolean {
    const { scope } = cause.declaration;
    if (scope.length === 0) return true;
    const meanings = this.#meaningsOf(cause.names[0]!, user);
    if (meanings.length > 0) return meanings.includes(cause);
    return this.#namesAny(user, [scope.at(-1)!, asAttribute(scope.at(-1)!)]);
  }

  /** The parts of this name in the innermost scope around `user` that has any. */
  #meaningsOf(name: string, user: Part): Part[] {
    const seen = this.parts.filter((part) =>
      part.names.includes(name) && sees(user.declaration, part.declaration)
    );
    const depth = Math.max(...seen.map(({ declaration }) => declaration.scope.length));
    return seen.filter(({ declaration }) => declaration.scope.length === depth);
  }

  /** In its own code, or as a base of its class. */
  #namesAny(user: Part, names: string[]): boolean {
    return [user, ...this.#classesAround(user)]
      .some(({ uses }) => names.some((name) => uses.includes(name)));
  }

  /** Outermost first. */
  #classesAround({ declaration: { scope } }: Part): Part[] {
    return scope.flatMap((_, depth) =>
      this.#classes.get(scope.slice(0, depth + 1).join(".")) ?? []
    );
  }
}

/** The last word of what an import asks for, before any `as`. */
export function importedBy({ declaration }: Part): string {
  const specifier = declaration.nodes.at(-1)!;
  return descendants(field(specifier, "name") ?? specifier, "identifier").at(-1)?.text ?? "*";
}
