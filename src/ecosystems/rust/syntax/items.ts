// Rust's items, each with the attributes that the grammar keeps apart from it.
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";
import { type Condition, conditionsIn } from "./conditions.ts";

export interface Item {
  node: Node;
  /** The `#[…]` before it. */
  attributes: Node[];
  /** Where it begins, with its attributes and doc comments. */
  start: number;
}

/** The items of a file, or of the body of a module, an `impl` or a trait. */
export function itemsIn(container: Node | undefined): Item[] {
  const items: Item[] = [];
  let lead: Node[] = [];
  for (const node of container?.namedChildren ?? []) {
    if (!node || node.type === "inner_attribute_item" || node.type === "shebang") continue;
    if (node.type === "attribute_item" || field(node, "outer")) lead.push(node);
    else if (!node.type.endsWith("comment") && node.type !== "empty_statement") {
      const attributes = lead.filter(({ type }) => type === "attribute_item");
      items.push({ node, attributes, start: (lead[0] ?? node).startIndex });
      lead = [];
    }
  }
  return items;
}

export function nodesOf({ node, attributes }: Item): Node[] {
  return [...attributes, node];
}

/** The `#![…]` at the top of a file or a body. */
export function innerAttributes(container: Node | undefined): Node[] {
  return childrenOf(container).filter(({ type }) => type === "inner_attribute_item");
}

/** `tokio::test` for `#[tokio::test(flavor = "x")]`. */
export function attributeName(attribute: Node): string {
  return attribute.firstNamedChild?.firstNamedChild?.text ?? "";
}

export function attributeArguments(attribute: Node): Node | undefined {
  return field(attribute.firstNamedChild, "arguments");
}

export function conditionsOf(attributes: Node[]): Condition[] {
  return attributes.filter((attribute) => attributeName(attribute) === "cfg")
    .flatMap((attribute) => conditionsIn(attributeArguments(attribute)));
}

/** What must hold for an item to exist, whether it says so outside or inside. */
export function conditionsOfItem(item: Item): Condition[] {
  return conditionsOf([...item.attributes, ...innerAttributes(moduleBody(item))]);
}

/** Attributes that make several tests of one function, in a module that has its name. */
const MAKES_CASES = /(^|::)(rstest|test_case|test_matrix|parameterized)$/;
const MAKES_A_TEST = /(^|::)(\w+_)?(test|bench|quickcheck|proptest)$/;

export function isTestAttributeName(name: string): boolean {
  return MAKES_A_TEST.test(name) || MAKES_CASES.test(name);
}

export function isTestFunction({ node, attributes }: Item): boolean {
  return node.type === "function_item" && attributes.some((attribute) => {
    const name = attributeName(attribute);
    if (name !== "cfg_attr") return isTestAttributeName(name);
    const [, ...applied] = conditionsIn(attributeArguments(attribute));
    return applied.some(({ name }) => isTestAttributeName(name));
  });
}

/** Whether `#[test]` itself is all that makes it a test, so that its name is certain. */
export function isPlainTest({ attributes }: Item): boolean {
  const names = attributes.map(attributeName);
  return names.some((name) => /^((tokio|async_std)::)?test$/.test(name)) &&
    !names.some((name) => MAKES_CASES.test(name));
}

/** The attributes that each give a function one case. */
export function caseAttributes(attributes: Node[]): Node[] {
  return attributes.filter((each) =>
    /^(case(::\w+)?|(\w+::)?test_case)$/.test(attributeName(each))
  );
}

/** The attributes just before a node. */
export function attributesBefore(node: Node): Node[] {
  const attributes: Node[] = [];
  for (let other = node.previousNamedSibling; other; other = other.previousNamedSibling) {
    if (other.type === "attribute_item") attributes.unshift(other);
    else if (!other.type.endsWith("comment")) break;
  }
  return attributes;
}

/** The call, if the item is a macro call. */
export function macroCallIn({ node }: Item): Node | undefined {
  const call = node.type === "expression_statement" ? node.firstNamedChild : node;
  return call?.type === "macro_invocation" ? call : undefined;
}

export function macroName(call: Node): string {
  const path = field(call, "macro");
  return (field(path, "name") ?? path)?.text ?? "";
}

export function macroArguments(call: Node): Node | undefined {
  return childrenOf(call).find(({ type }) => type === "token_tree");
}

export function nameOf(node: Node): string | undefined {
  return field(node, "name")?.text;
}

/** The body, if the item is a module that has one. */
export function moduleBody({ node }: Item): Node | undefined {
  return node.type === "mod_item" ? field(node, "body") : undefined;
}
