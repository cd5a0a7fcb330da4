// Loads tree-sitter and its grammars, each only when a file needs it.
import type { Language as Grammar, Node, Parser, Tree } from "@vscode/tree-sitter-wasm";
import { ReusingParser } from "./reusing_parser.ts";

export type { Node };

/** Files longer than this many characters are not parsed, and are judged as a whole. */
export const LARGEST_PARSED_FILE = 5 * 1024 * 1024;

interface TreeSitter {
  Parser: typeof Parser;
  Language: typeof Grammar;
}

let runtime: Promise<TreeSitter> | undefined;
const parsers = new Map<string, Promise<ReusingParser>>();

function packageFile(name: string): Promise<Uint8Array> {
  // On its own: `deno publish` does not rewrite the name inside another call's arguments.
  const packageUrl = import.meta.resolve("@vscode/tree-sitter-wasm");
  return Deno.readFile(new URL(name, packageUrl));
}

async function startRuntime(): Promise<TreeSitter> {
  const module = await import("@vscode/tree-sitter-wasm");
  const treeSitter = (module as unknown as { default: TreeSitter }).default;
  const wasmBinary = await packageFile("tree-sitter.wasm");
  const settings = { wasmBinary, locateFile: (name: string) => name };
  await treeSitter.Parser.init(settings);
  return treeSitter;
}

/** Starts tree-sitter while something else is awaited. A failure shows when a file is parsed. */
export function startSyntaxEarly(): void {
  (runtime ??= startRuntime()).catch(() => {});
}

async function loadParser(grammar: string): Promise<ReusingParser> {
  const { Parser, Language } = await (runtime ??= startRuntime());
  const wasm = await packageFile(`tree-sitter-${grammar}.wasm`);
  return new ReusingParser(new Parser().setLanguage(await Language.load(wasm)));
}

/** Trees lie in WebAssembly's memory, which the garbage collector does not free by itself. */
const unreachable = new FinalizationRegistry<Tree>((tree) => tree.delete());

/** The root of a text's syntax tree. */
export async function parse(grammar: string, text: string): Promise<Node> {
  const tree = await treeOf(grammar, text);
  // Nodes hold on to this stand-in, so that the tree itself is still there to be freed.
  const standIn: Tree = Object.create(tree);
  unreachable.register(standIn, tree);
  return standIn.rootNode;
}

/** For a loop over many large texts, which cannot wait for a collection. No node may outlive `read`. */
export async function readSyntax<Answer>(
  grammar: string,
  text: string,
  read: (root: Node) => Answer | Promise<Answer>,
): Promise<Answer> {
  const tree = await treeOf(grammar, text);
  try {
    return await read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function treeOf(grammar: string, text: string): Promise<Tree> {
  const parser = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, parser);
  return (await parser).parse(text);
}

/** A node's named children, without comments. */
export function childrenOf(node: Node | null | undefined): Node[] {
  return (node?.namedChildren ?? []).filter((child): child is Node => !!child && !isComment(child));
}

/** The next named sibling that is no comment. */
export function codeAfter(node: Node): Node | undefined {
  let next = node.nextNamedSibling;
  while (next && isComment(next)) next = next.nextNamedSibling;
  return next ?? undefined;
}

/** The nodes of these types, at any depth, `node` included. */
export function descendants(node: Node, types: string | string[]): Node[] {
  return node.descendantsOfType(types).filter((found) => found !== null);
}

/** Innermost first, from the node itself. */
export function nodesAround(node: Node | null): Node[] {
  const found: Node[] = [];
  for (let at = node; at; at = at.parent) found.push(at);
  return found;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function isComment(node: Node): boolean {
  return node.type.endsWith("comment");
}

/** From 1. */
export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function lastLineOf(node: Node): number {
  return node.endPosition.row + 1;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}
