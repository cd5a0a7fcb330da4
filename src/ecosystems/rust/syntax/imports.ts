// Splits a `use` declaration into the names that it brings in.
import { childrenOf, descendants, field, type Node } from "../../../syntax/tree.ts";

export interface Import {
  /** `*` for a glob. */
  name: string;
  /** Its own part of the declaration: `c as d` in `use a::{b, c as d}`. */
  specifier: Node;
  /** The paths of the lists around it, outermost first. */
  prefixes: Node[];
}

export function importsOf(declaration: Node): Import[] {
  const argument = field(declaration, "argument");
  return argument ? importsIn(argument, []) : [];
}

function importsIn(specifier: Node, prefixes: Node[]): Import[] {
  if (specifier.type === "use_list") {
    return childrenOf(specifier).flatMap((each) => importsIn(each, prefixes));
  }
  if (specifier.type === "scoped_use_list") {
    const path = field(specifier, "path");
    return importsIn(field(specifier, "list")!, path ? [...prefixes, path] : prefixes);
  }
  if (specifier.type === "use_wildcard") return [{ name: "*", specifier, prefixes }];
  const named = specifier.type === "self" ? prefixes.at(-1) ?? specifier : specifier;
  const name = (field(named, "alias") ?? field(named, "name") ?? named).text;
  return [{ name, specifier, prefixes }];
}

/** As it would stand in a declaration of its own. */
export function pathOf({ prefixes, specifier }: Import): string {
  const parts = specifier.type === "self" ? prefixes : [...prefixes, specifier];
  return parts.map(({ text }) => text).join("::");
}

/** The words of its whole path, which are the same however imports are grouped. */
export function wordsOf({ prefixes, specifier }: Import): Node[] {
  return [...prefixes, specifier]
    .flatMap((node) => descendants(node, ["identifier", "self", "super", "crate", "*"]));
}
