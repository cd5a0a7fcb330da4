// Splits a shell script into its commands, and gives the value of a word.
import { childrenOf, descendants, field, type Node, parse } from "../../../syntax/tree.ts";

/** What has to run as a whole: a command with its redirections, a pipeline, `a || b`, an `if`. */
export interface Statement {
  text: string;
  /** The simple commands and the `export`s in it, in order. */
  commands: Node[];
  isCompound: boolean;
  writesFile: boolean;
}

/** A nested list is a subshell, whose folder and variables end with it. */
export type Sequence = (Statement | Sequence)[];

const COMMANDS = ["command", "declaration_command"];
const EXPANSIONS = ["simple_expansion", "expansion", "command_substitution"];

export async function sequenceOf(script: string): Promise<Sequence> {
  return split(await parse("bash", script), script);
}

/** The grammar hangs a redirection on the whole list before it, so `whole` may end after `node`. */
function split(node: Node, script: string, whole: Node = node): Sequence {
  const children = childrenOf(node);
  if (node.type === "subshell" && whole === node) return [inTurn(children, script)];
  if (node.type === "program") return inTurn(children, script);
  if (node.type === "list" && node.child(1)?.type === "&&") {
    return [...split(children[0]!, script), ...split(children[1]!, script, tailOf(node, whole))];
  }
  if (/^(redirected_statement|pipeline)$/.test(node.type) && startsWithList(node)) {
    return split(children[0]!, script, whole);
  }
  const own = (types: string | string[]): Node[] =>
    descendants(whole, types).filter(({ startIndex }) => startIndex >= node.startIndex);
  const commands = own(COMMANDS).filter((command) => !isInWord(command));
  return [{
    text: script.slice(node.startIndex, whole.endIndex),
    commands,
    isCompound: commands.length !== 1 || !commands[0]!.equals(whole),
    writesFile: own("file_redirect").some(({ text }) => />\s*(?!&|\/dev\/)[^>\s]/.test(text)),
  }];
}

function tailOf(list: Node, whole: Node): Node {
  return whole === list ? childrenOf(list)[1]! : whole;
}

/** What a script starts in the background is over before a test could use it. */
function inTurn(nodes: Node[], script: string): Sequence {
  return nodes.filter((node) => node.nextSibling?.type !== "&")
    .flatMap((node) => split(node, script));
}

function startsWithList(node: Node): boolean {
  const [first] = childrenOf(node);
  return first?.type === "list" ||
    (first?.type === "redirected_statement" && startsWithList(first));
}

function isInWord({ parent }: Node): boolean {
  return parent !== null && (parent.type.endsWith("_substitution") || isInWord(parent));
}

/** Whether a word's value depends on variables or on other commands. */
export function isComputed(word: Node): boolean {
  return descendants(word, EXPANSIONS).length > 0;
}

/** Undefined where only running a command could tell. Globs stay as they are. */
export function valueOf(
  word: Node,
  variable: (name: string) => string | undefined,
): string | undefined {
  const joined = (parts: (Node | null)[]): string | undefined => {
    const values = parts.map((part) => valueOf(part!, variable));
    return values.includes(undefined) ? undefined : values.join("");
  };
  const [first, ...rest] = childrenOf(word);
  switch (word.type) {
    case "raw_string":
      return word.text.slice(1, -1);
    case "string":
      return isComputed(word)
        ? joined(word.children.slice(1, -1))
        : unquoted(word.text.slice(1, -1));
    case "string_content":
      return unquoted(word.text);
    case "command_name":
    case "concatenation":
    case "variable_assignment":
      return joined(word.children);
    case "simple_expansion":
      return variable(first!.text) ?? "";
    case "expansion": {
      const operator = field(word, "operator")?.text;
      if (!first || (operator && !/^:?[-=]$/.test(operator))) return undefined;
      return variable(first.text) || joined(rest);
    }
    case "command_substitution":
      return first?.text === "pwd" ? variable("PWD") : undefined;
    default:
      return word.text.replace(/\\(.)/gs, "$1");
  }
}

function unquoted(text: string): string {
  return text.replace(/\\([$`"\\])/g, "$1");
}
