// One statement that fails stops a whole module. Takes it out, with the tests that depend on it.
// Nothing takes the place of a name, so nothing can pass or fail on a stand-in.
import type { BuildError, Loss, Pruned, Source } from "../../../syntax/language.ts";
import { cut, holdsLine, thrownAmong } from "../../../syntax/prune.ts";
import { type Splice, spliced } from "../../../syntax/splice.ts";
import { childrenOf, contains, field, type Node } from "../../../syntax/tree.ts";
import { Breakage, importedBy } from "./breakage.ts";
import { argumentOf, fixtureDecorator, undecorated } from "./calls.ts";
import { isFixture, isFunction, isImport, type Part, partsOf } from "./parts.ts";
import { definedName } from "./statements.ts";

export function prune(
  source: Source,
  errors: BuildError[],
  losses: Loss[] = [],
): Pruned | undefined {
  if (source.declarations.length === 0) return undefined;
  const parts = partsOf(source);
  const isThrown = thrownAmong([...errors, ...losses]);
  const breakage = new Breakage(parts, isThrown);
  const splices: Splice[] = [];
  for (const error of errors) {
    const statement = statementAt(source.root, error);
    if (!statement) continue;
    const inside = parts.filter((part) => contains(statement, part.statement));
    const isOneImport = statement.type.startsWith("import_");
    const failed = isOneImport ? failedImports(inside, error) : inside;
    for (const part of failed) breakage.add(part, error.message);
    const isPart = inside.some((part) => part.statement.id === statement.id);
    if (!isPart) splices.push(cut(statement, "pass"));
  }
  for (const loss of losses) breakage.addLoss(loss);
  const { broken } = breakage;
  if (broken.size + splices.length === 0) return undefined;
  for (const sharing of Map.groupBy(parts, ({ statement }) => statement.id).values()) {
    splices.push(...cutsFor(sharing, breakage, isThrown));
  }
  return {
    text: spliced(source.text, splices),
    dropped: [...broken].flatMap(([{ declaration }, message]) =>
      declaration.kind === "test" ? { name: declaration.definition.name, message } : []
    ),
    losses: [...broken].filter(([{ declaration }]) => declaration.kind !== "test")
      .map(([part, message]) => ({
        file: source.path,
        names: isFixture(part) ? [] : part.names,
        holder: part.declaration.scope.at(-1),
        message,
        thrown: isThrown(message),
      })),
  };
}

/** The innermost statement at an error that runs as the module loads. */
function statementAt(node: Node, error: BuildError): Node | undefined {
  const child = childrenOf(node).find((each) => holdsLine(each, error));
  if (!child) return undefined;
  const isOpaque = /^(function_definition|(for|while|with|match)_statement)$/.test(child.type);
  const inner = isOpaque ? undefined : statementAt(child, error);
  const isStatement = /_(statement|definition)$/.test(child.type) &&
    node.type !== "decorated_definition";
  return inner ?? (isStatement ? child : undefined);
}

/** Of the names in one statement, those that the error is about. Else their module is at fault. */
function failedImports(parts: Part[], { message }: BuildError): Part[] {
  const [, name] = /cannot import name '(\w+)'/.exec(message) ?? [];
  const [, module] = /No module named '([\w.]+)'/.exec(message) ?? [];
  const named = parts.filter((part) =>
    part.statement.type === "import_statement"
      ? `${specifierOf(part).text.split(/\s/)[0]}.`.startsWith(`${module}.`)
      : importedBy(part) === name
  );
  return named.length > 0 ? named : parts;
}

function specifierOf({ declaration }: Part): Node {
  return declaration.nodes.at(-1)!;
}

/** `sharing` are the parts of one statement. */
function cutsFor(
  sharing: Part[],
  { broken, unloadable }: Breakage,
  isThrown: (message: string) => boolean,
): Splice[] {
  const part = sharing.find((each) => unloadable.has(each)) ?? sharing[0]!;
  const { statement } = part;
  const message = broken.get(part);
  if (message === undefined) return [];
  if (isImport(part)) return [cut(statement, importsLeft(sharing, broken))];
  // A member that only one heir cannot use must stay for the others.
  if (!sharing.every((each) => broken.has(each))) return [];
  const isHook = isFunction(part) && part.declaration.kind === "hook";
  if (!isHook && !isFixture(part)) return unloadable.has(part) ? [cut(statement, "pass")] : [];
  // Whether each test needs these is left to a run without them.
  const isOptional = isHook && (isThrown(message) || /^\.?pytest_/.test(part.names[0]!));
  return [isOptional ? cut(statement, "pass") : failing(statement, message)];
}

function importsLeft(parts: Part[], broken: Map<Part, string>): string {
  const source = field(parts[0]!.statement, "module_name");
  const left = parts.flatMap((part) => {
    const { text, type } = specifierOf(part);
    if (!broken.has(part)) return text.replace(/[\s\\]+/g, " ");
    // `import a.b` also binds `a`.
    return !source && type === "dotted_name" && text.includes(".")
      ? text.replace(/\.\w+$/, "")
      : [];
  });
  if (left.length === 0) return "pass";
  return `${source ? `from ${source.text} ` : ""}import ${left.join(", ")}`;
}

/** Set-up code that only fails. Were it gone, its tests would run without it, or on a namesake. */
function failing(statement: Node, message: string): Splice {
  const fixture = fixtureDecorator(statement);
  const name = definedName(statement, "function");
  const definition = `def ${name}(*_): raise RuntimeError(${JSON.stringify(message)})`;
  const { startIndex, endIndex, text } = statement;
  const lineBreaks = text.replace(/[^\r\n]/g, "");
  if (!fixture) return cut(statement, definition);
  const settings = ["name", "autouse"].flatMap((key) => {
    const value = argumentOf(fixture, key);
    return value ? `${key}=${value.text}` : [];
  });
  const decorator = `@${(field(fixture, "function") ?? fixture).text}(${settings.join(", ")})`;
  const [, lineBreak, indent] = /(\r?\n)([ \t]*)$/
    .exec(text.slice(0, undecorated(statement).startIndex - startIndex))!;
  const rest = lineBreaks.slice(lineBreak!.length);
  return {
    start: startIndex,
    end: endIndex,
    text: decorator + lineBreak + indent + definition + rest,
  };
}
