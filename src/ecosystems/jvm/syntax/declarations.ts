// Splits a Java file into its tests, and the imports, helpers and hooks around them.
import type {
  Declaration,
  SupportDeclaration,
  TestDeclaration,
  TestDefinition,
} from "../../../syntax/language.ts";
import { childrenOf, field, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { kinds } from "../conventions.ts";
import { annotationsOf, argumentOf, hasModifier, strings } from "./annotations.ts";
import { providersOf, tablesOf } from "./tables.ts";

const TYPE = /^(class|interface|enum|record|annotation_type)_declaration$/;
/** A project's own annotations for tests are called after JUnit's: `@DatabaseTest`. */
const TEST = /^(?!Before|After).*Test$|^(TestFactory|TestTemplate|Theory|Property)$/;
const HOOK = /^(Before|After)|Rule$|^(RegisterExtension|Parameters?|InjectMocks|Override)$/;

export function declarations(root: Node, path: string): Declaration[] {
  return childrenOf(root).flatMap((node): Declaration[] => {
    if (TYPE.test(node.type)) {
      const inherits = kinds.isNamedAsTests(path) && !hasModifier(node, "abstract") &&
        !!(field(node, "superclass") ?? field(node, "interfaces")) &&
        path.endsWith(`${nameOf(node)}.java`);
      return [...inherits ? [inheritedTests(node)] : [], ...partsOf(node, [])];
    }
    if (node.type === "package_declaration") return [];
    if (node.type !== "import_declaration") return [support("loose", [], [], [node])];
    const name = field(childrenOf(node).at(-1), "name")?.text;
    return [{ ...support("helper", [], name ? [name] : [], [node]), absolute: true }];
  });
}

function partsOf(type: Node, outer: string[]): Declaration[] {
  const name = nameOf(type);
  const scope = [...outer, name];
  const isSuite = holdsTests(type);
  // What no test calls by name, such as set-up, acts on every test in the class. In a class without
  // tests, it acts on whoever names the class.
  const hook = (nodes: Node[], names: string[] = []): SupportDeclaration =>
    isSuite ? support("hook", scope, names, nodes) : support("helper", outer, [name], nodes);
  const members = membersOf(type).flatMap((member): Declaration[] => {
    if (TYPE.test(member.type)) return partsOf(member, scope);
    if (isTest(member, type)) return [test(member, type, scope)];
    const names = member.type === "method_declaration"
      ? [nameOf(member)]
      : member.childrenForFieldName("declarator").map((each) => nameOf(each!));
    const isHook = names.length === 0 || annotationsOf(member, HOOK).length > 0 ||
      /^(setUp|tearDown)$/.test(names[0]!);
    return [isHook ? hook([member], names) : support("helper", scope, names, [member])];
  });
  return [hook(headerOf(type)), ...members];
}

function headerOf(type: Node): Node[] {
  return childrenOf(type).filter(({ id }) => id !== field(type, "body")?.id);
}

function membersOf(type: Node): Node[] {
  return childrenOf(field(type, "body"))
    .flatMap((member) => member.type === "enum_body_declarations" ? childrenOf(member) : member);
}

function holdsTests(type: Node): boolean {
  return membersOf(type).some((each) =>
    TYPE.test(each.type) ? holdsTests(each) : isTest(each, type)
  );
}

function isTest(member: Node, type: Node): boolean {
  if (member.type !== "method_declaration") return false;
  if (annotationsOf(member, TEST).length > 0) return true;
  const isPlain = hasModifier(member, "public") && !hasModifier(member, "static") &&
    field(member, "type")?.text === "void" && annotationsOf(member, /^(Before|After)/).length === 0;
  const isJUnit3 = !!field(type, "superclass") && nameOf(member).startsWith("test") &&
    parametersOf(member).length === 0;
  return isPlain && (isJUnit3 || annotationsOf(type, /^Test$/).length > 0);
}

function test(method: Node, type: Node, scope: string[]): TestDeclaration {
  const siblings = membersOf(type).filter((member) => isTest(member, type));
  const isOverloaded = siblings.filter((each) => nameOf(each) === nameOf(method)).length > 1;
  const types = parametersOf(method).map((each) => field(each, "type")?.text.replace(/<.*>/s, ""));
  const signature = isOverloaded && types.length > 0 ? `(${types.join(", ")})` : "";
  return {
    kind: "test",
    scope,
    nodes: [method],
    alsoUses: providersOf(method),
    tables: tablesOf(method),
    definition: {
      ...extentOf(method, method),
      name: [...scope, `${nameOf(method)}${signature}`].join("::"),
      pattern: displayPattern(method, siblings, type, scope),
    },
  };
}

/**
 * Gradle reports a test by its display name, and a row by its number and values alone. Surefire can
 * report a class by its display name.
 */
function displayPattern(
  method: Node,
  siblings: Node[],
  type: Node,
  scope: string[],
): string | undefined {
  const [parameterized] = annotationsOf(method, /^ParameterizedTest$/);
  const title = titleOf(method);
  if (!title && !parameterized && !titleOf(type) && scope.length === 1) return undefined;
  const [template] = strings(argumentOf(parameterized, "name"));
  const isOnlyOneNumbered = parameterized && !template &&
    siblings.every((each) =>
      each.id === method.id || annotationsOf(each, /^ParameterizedTest$/).length === 0
    );
  const fixedParts = template?.split(/\{[^}]*\}/) ?? [];
  const forms = [
    `${RegExp.escape(nameOf(method))}([([].*)?`,
    ...title ? [`${RegExp.escape(title)}( ?\\[\\d+\\].*)?`] : [],
    .../\p{L}/u.test(fixedParts.join("")) ? [fixedParts.map(RegExp.escape).join(".*")] : [],
    ...isOnlyOneNumbered ? ["\\[\\d+\\] .*"] : [],
  ];
  const classes = [scope.join("::"), titleOf(type) ?? nameOf(type)].map(RegExp.escape);
  return `^(${classes.join("|")})::(${forms.join("|")})$`;
}

function titleOf(node: Node): string | undefined {
  return strings(annotationsOf(node, /^DisplayName$/)[0])[0];
}

/** The tests that a class gets from the one that it extends. */
function inheritedTests(type: Node): TestDeclaration {
  const name = nameOf(type);
  const nodes = [field(type, "superclass"), field(type, "interfaces")].filter((node) => !!node);
  const pattern = `^${RegExp.escape(name)}::`;
  const definition = { ...extentOf(type, nodes.at(-1)!), name, pattern, generates: true };
  return { kind: "test", scope: [name], nodes, tables: [], definition };
}

function extentOf(node: Node, end: Node): Omit<TestDefinition, "name"> {
  return { line: lineOf(field(node, "name")!), firstLine: lineOf(node), lastLine: lastLineOf(end) };
}

function support(
  kind: SupportDeclaration["kind"],
  scope: string[],
  names: string[],
  nodes: Node[],
): SupportDeclaration {
  return { kind, scope, names, nodes, member: scope.length > 0 };
}

function parametersOf(method: Node): Node[] {
  return childrenOf(field(method, "parameters"));
}

function nameOf(node: Node): string {
  return field(node, "name")?.text ?? "";
}
