// Finds the functions that a test file imports, and that register tests when it calls them.
import { extname } from "@std/path/posix";
import type { Place } from "../../../syntax/language.ts";
import {
  childrenOf,
  descendants,
  field,
  LARGEST_PARSED_FILE,
  type Node,
  parse,
} from "../../../syntax/tree.ts";
import { bindingsOf } from "./bindings.ts";
import { Vocabulary } from "./calls.ts";
import { GRAMMARS } from "./grammars.ts";
import { isFunction, textOf } from "./literals.ts";
import { resolveRelative } from "./modules.ts";
import { namesUsed, variablesUsed } from "./names.ts";

/** Their names in the importing file. */
export async function importedRegistrars(root: Node, { path, files }: Place): Promise<Set<string>> {
  const called = calledAtLoad(root);
  const found = new Set<string>();
  for (const binding of childrenOf(root).flatMap((node) => bindingsOf(node, path) ?? [])) {
    const [specifier, source] = binding.nodes;
    const [name = ""] = binding.names;
    if (!source || !called.has(name)) continue;
    const provider = resolveRelative(path, textOf(source), files) ?? "";
    const grammar = GRAMMARS[extname(provider)];
    const text = grammar && await files.text(provider);
    if (!grammar || !text || text.length > LARGEST_PARSED_FILE) continue;
    const registrars = registrarsIn(await parse(grammar, text), provider);
    if (
      [...namesUsed(specifier!), ...binding.alsoUses ?? []].some((each) => registrars.has(each))
    ) {
      found.add(name);
    }
  }
  return found;
}

/** The functions that a statement calls for their effect, outside any test or hook. */
function calledAtLoad(root: Node): Set<string> {
  const words = new Vocabulary(root);
  const called = new Set<string>();
  let runsLaterUntil = 0;
  for (const call of descendants(root, "call_expression")) {
    if (call.startIndex < runsLaterUntil) continue;
    const kind = words.registration(call)?.kind;
    if (kind === "test" || kind === "hook") runsLaterUntil = call.endIndex;
    else if (isForEffect(call)) called.add(field(call, "function")!.text);
  }
  return called;
}

function isForEffect({ parent }: Node): boolean {
  return !!parent &&
    (/^(expression_statement|await_expression)$/.test(parent.type) || isFunction(parent));
}

/** Frees the tree. */
function registrarsIn(root: Node, path: string): Set<string> {
  const words = new Vocabulary(root);
  const bindings = childrenOf(root).flatMap((node) => bindingsOf(node, path) ?? []);
  const registrars = new Set<string>();
  for (let known = -1; known < registrars.size;) {
    known = registrars.size;
    for (const { names, nodes } of bindings) {
      const registers = nodes.some((node) =>
        words.registersTests(node) || variablesUsed(node).some((name) => registrars.has(name))
      );
      if (registers) names.forEach((name) => registrars.add(name));
    }
  }
  return registrars;
}
