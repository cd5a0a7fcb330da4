// Splits a Go file into its tests, and the imports, helpers and hooks around them.
import type {
  Declaration,
  Place,
  SupportDeclaration,
  TestDeclaration,
} from "../../../syntax/language.ts";
import {
  childrenOf,
  descendants,
  field,
  lastLineOf,
  lineOf,
  type Node,
} from "../../../syntax/tree.ts";
import { directivesAbove } from "./comments.ts";
import { importedNameOf, namesDeclaredBy } from "./names.ts";
import { tablesOf } from "./tables.ts";
import {
  isSuiteMethod,
  isTestFile,
  isTestFunction,
  receiverOf,
  type Suite,
  suitesAround,
} from "./test_functions.ts";

export async function declarations(root: Node, place: Place): Promise<Declaration[]> {
  if (!place.allTestCode) return [];
  const mayHoldTests = isTestFile(place.path);
  const suites = mayHoldTests ? await suitesAround(root, place) : [];
  return childrenOf(root).flatMap((node): Declaration[] => {
    const tests = mayHoldTests ? asTests(node, suites) : [];
    return tests.length > 0 ? tests : asSupport(node);
  });
}

function asTests(node: Node, suites: Suite[]): Declaration[] {
  const name = field(node, "name")?.text ?? "";
  if (isSuiteMethod(node)) {
    return suites.filter(({ type }) => type === receiverOf(node))
      .map(({ entry }) => test(`${entry}/${name}`, node));
  }
  if (!isTestFunction(node)) return [];
  const suite = suites.find(({ entry }) => entry === name);
  return [suite ? helper([name, suite.type], node) : test(name, node)];
}

function test(name: string, node: Node): TestDeclaration {
  const line = lineOf(node);
  const definition = { name, line, firstLine: line, lastLine: lastLineOf(node) };
  return { kind: "test", scope: [], nodes: [node], definition, tables: tablesOf(node) };
}

function asSupport(node: Node): SupportDeclaration[] {
  const name = field(node, "name")?.text ?? "";
  switch (node.type) {
    case "package_clause":
      return [];
    case "import_declaration":
      return descendants(node, "import_spec").map((spec) => helper([importedNameOf(spec)], spec));
    case "function_declaration":
      return [{
        ...helper([name], node),
        kind: /^(init|TestMain)$/.test(name) ? "hook" : "helper",
      }];
    case "method_declaration":
      return [method(name, node)];
    case "const_declaration":
    case "type_declaration":
    case "var_declaration":
      return specsOf(node);
    default:
      return [{ ...helper([], node), kind: "loose" }];
  }
}

/** Code that never names an exported method calls it through an interface: it is part of its type. */
function method(name: string, node: Node): SupportDeclaration {
  const type = receiverOf(node) ?? "";
  return helper([`${type}.${name}`, /^\p{Lu}/u.test(name) ? type : `.${name}`], node);
}

function specsOf(group: Node): SupportDeclaration[] {
  const specs = childrenOf(group)
    .flatMap((child) => child.type === "var_spec_list" ? childrenOf(child) : child);
  const namesOf = (spec: Node): string[] => namesDeclaredBy(spec).map(({ text }) => text);
  // With iota, the value of each constant depends on those before it.
  const isCounted = group.type === "const_declaration" &&
    descendants(group, "iota").length > 0;
  if (isCounted) return [helper(specs.flatMap(namesOf), group)];
  return specs.map((spec) => {
    const [value, ...others] = childrenOf(field(spec, "value"));
    const names = namesOf(spec);
    const declaration = helper(names, specs.length === 1 ? group : spec);
    if (names.join() === "_" && value && hasEffect(value)) return { ...declaration, kind: "hook" };
    return others.length === 0 ? { ...declaration, value } : declaration;
  });
}

/** `var _ = Describe(…)` runs at start-up. `var _ I = (*T)(nil)` only speaks to the compiler. */
function hasEffect(value: Node): boolean {
  const callee = value.type === "call_expression" ? field(value, "function")! : undefined;
  return !!callee && callee.type !== "parenthesized_expression" && callee.text !== "new" &&
    !field(value.parent?.parent, "type");
}

function helper(names: string[], node: Node): SupportDeclaration {
  return {
    kind: "helper",
    scope: [],
    nodes: [...directivesAbove(node), node],
    names: names.filter((name) => name !== "_" && name !== "."),
  };
}
