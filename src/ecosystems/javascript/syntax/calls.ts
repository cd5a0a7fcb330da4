// Recognises the calls that register tests, groups and hooks, in the spelling of any runner.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";
import { argumentsOf, isFunction, isString, keyOf, methodCall, unwrap } from "./literals.ts";

type Kind = "test" | "group" | "hook";

export interface Registration {
  kind: Kind;
  call: Node;
  title?: Node;
  /** The function that it is given. */
  callback?: Node;
  /** The table of `.each` or `.for`. */
  table?: Node;
  /** It goes through a function of the project's, which may add to the title. */
  indirect: boolean;
}

const STANDARD: [RegExp, Kind][] = [
  [/^([xf]?it|x?test|x?specify|Deno\.test)$/, "test"],
  [/^([xf]?describe|x?context|suite)$/, "group"],
  [/^((before|after|around)(Each|All)?|suiteSetup|suiteTeardown)$/, "hook"],
  [/^(jest|vi|vitest|mock|expect|this)$/, "hook"],
];

/** Variants of a project's own, such as `testOnLinux` or `describeIf`. */
const LOOKALIKE: [RegExp, Kind][] = [
  [/^(it|test)[A-Z_]|[a-z](It|Test)$/, "test"],
  [/^describe[A-Z_]|[a-z]Describe$/, "group"],
];

const MODIFIER =
  /^(only|skip|todo|ignore|each|for|concurrent|sequential|shuffle|serial|parallel|failing|fails?|fixme|if|todoIf|skipIf|runIf|extend)$/;

type Callee = Pick<Registration, "kind" | "table" | "indirect">;

/** The registering functions of one file, under whatever names it gives them. */
export class Vocabulary {
  readonly #aliases = new Map<string, Callee>();

  constructor(root: Node) {
    for (const node of descendants(root, ["import_specifier", "variable_declarator"])) {
      const isImport = node.type === "import_specifier";
      const name = field(node, isImport ? "alias" : "name");
      const value = name?.type === "identifier" && field(node, isImport ? "name" : "value");
      const callee = value && this.#callee(value);
      if (callee && callee.kind !== "hook" && !callee.indirect) {
        this.#aliases.set(name.text, callee);
      }
    }
  }

  /** Takes a function of the file's for one that passes a title and a body on to `test`. */
  addWrapper(name: string): void {
    this.#aliases.set(name, { kind: "test", indirect: true });
  }

  registration(node: Node): Registration | undefined {
    if (node.type !== "call_expression") return undefined;
    const target = field(node, "function")!;
    const given = argumentsOf(node).map(unwrap);
    // `it("waits", fn).timeout(50)` is still that test.
    const chained = methodCall(node);
    if (chained && /^(timeout|slow|retries)$/.test(chained.name)) {
      const inner = this.registration(chained.object);
      if (inner) return { ...inner, call: node };
    }
    const callee = this.#callee(target);
    if (!callee || /^(each|for|if|skipIf|todoIf|runIf|extend)$/.test(chained?.name ?? "")) {
      return undefined;
    }
    if (callee.kind === "hook") return { ...callee, call: node };
    // Playwright's `test.skip(condition, "reason")` is about the tests beside it.
    const isCondition = /^(skip|fixme|fail)$/.test(chained?.name ?? "") && given.length === 2 &&
      !isString(given[0]) && isString(given[1]);
    if (isCondition) return { kind: "hook", indirect: false, call: node };
    const { title, callback } = partsOf(given);
    if (!title || (callee.indirect && !takesTitleAndBody(node))) return undefined;
    return { ...callee, call: node, title, callback };
  }

  /** Whether any test is registered within some code. */
  registersTests(node: Node): boolean {
    return descendants(node, "call_expression").some((call) => {
      const kind = this.registration(call)?.kind;
      return kind === "test" || kind === "group";
    });
  }

  #callee(expression: Node): Callee | undefined {
    const node = unwrap(expression);
    if (node.type === "identifier" || node.text === "Deno.test" || node.type === "this") {
      return this.#aliases.get(node.text) ?? named(node.text);
    }
    if (node.type === "ternary_expression") return this.#callee(field(node, "consequence")!);
    if (node.type === "member_expression" || node.type === "subscript_expression") {
      const owner = this.#callee(field(node, "object")!);
      const property = field(node, "property")?.text;
      if (!owner || !property || owner.kind === "hook" || MODIFIER.test(property)) return owner;
      if (property === "use" && !owner.indirect) return { kind: "hook", indirect: false };
      // `test.describe`, `Deno.test.beforeEach`.
      return owner.indirect ? undefined : named(property);
    }
    if (node.type !== "call_expression") return undefined;
    const maker = this.#callee(field(node, "function")!);
    const hasTable = /^(each|for)$/.test(methodCall(node)?.name ?? "");
    return maker && hasTable ? { ...maker, table: argumentsOf(node)[0] } : maker;
  }
}

function named(name: string): Callee | undefined {
  const standard = STANDARD.find(([pattern]) => pattern.test(name));
  const [, kind] = standard ?? LOOKALIKE.find(([pattern]) => pattern.test(name)) ?? [];
  return kind && { kind, indirect: !standard };
}

export function takesTitleAndBody(call: Node): boolean {
  const [first, ...others] = argumentsOf(call).map(unwrap);
  return (isString(first) || first?.type === "binary_expression") && others.some(isFunction);
}

/** Deno and node:test also take `{ name, fn }`, and a function that lends its own name. */
export function partsOf(given: Node[]): { title?: Node; callback?: Node } {
  const [first] = given;
  const members = first?.type === "object" ? childrenOf(first) : [];
  const member = (key: string): Node | undefined => {
    const found = members.find((each) => keyOf(each) === key);
    return field(found, "value") ?? found;
  };
  const callback = given.findLast(isFunction) ?? member("fn");
  const isUntitled = first?.type === "object" || (given.length === 1 && isFunction(first));
  return { title: member("name") ?? (isUntitled ? callback ?? first : first), callback };
}

/** `t.step(...)` in Deno, `t.test(...)` in node:test. */
export function isSubtest(node: Node): boolean {
  if (node.type !== "call_expression") return false;
  const name = methodCall(node)?.name ?? field(node, "function")!.text;
  const given = argumentsOf(node).map(unwrap);
  return /^(step|test)$/.test(name) && (given.some(isFunction) || !!partsOf(given).callback);
}
