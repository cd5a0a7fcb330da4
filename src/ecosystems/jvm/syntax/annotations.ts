// Reads the annotations and modifiers of a Java declaration.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

export function modifiersOf(node: Node): Node | undefined {
  return childrenOf(node).find(({ type }) => type === "modifiers");
}

export function hasModifier(node: Node, word: string): boolean {
  return modifiersOf(node)?.children.some((child) => child?.type === word) ?? false;
}

/** The annotations whose name, without its package, matches. */
export function annotationsOf(node: Node, pattern: RegExp): Node[] {
  return childrenOf(modifiersOf(node)).filter((each) => pattern.test(annotationName(each)));
}

export function annotationName(annotation: Node): string {
  return field(annotation, "name")?.text.split(".").at(-1) ?? "";
}

/** The argument of this name. One without a name is `value`. */
export function argumentOf(annotation: Node | undefined, name: string): Node | undefined {
  return childrenOf(field(annotation, "arguments")).flatMap((argument) => {
    const key = field(argument, "key")?.text;
    return (key ?? "value") !== name ? [] : key ? field(argument, "value")! : argument;
  })[0];
}

export function strings(node: Node | undefined): string[] {
  return (node ? descendants(node, "string_literal") : [])
    .map(({ text }) => text.replace(/^"(?:"")?|"(?:"")?$/g, "").replace(/\\(["\\])/g, "$1"));
}
