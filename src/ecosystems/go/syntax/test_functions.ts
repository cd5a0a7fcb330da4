// Which functions `go test` runs, and under which names.
import { folderOf } from "../../../base/paths.ts";
import type { Place } from "../../../syntax/language.ts";
import { childrenOf, descendants, field, type Node, readSyntax } from "../../../syntax/tree.ts";
import { expectedOutput } from "./comments.ts";
import { namesUsed } from "./names.ts";

export function isTestFile(path: string): boolean {
  return path.endsWith("_test.go");
}

export function isTestFunction(node: Node): boolean {
  if (node.type !== "function_declaration") return false;
  const prefix = /^(Test|Fuzz|Example)(?!\p{Ll})/u.exec(field(node, "name")!.text)?.[1];
  const types = childrenOf(field(node, "parameters")).map((each) => field(each, "type")?.text);
  if (prefix === "Example") return types.length === 0 && expectedOutput(node).length > 0;
  return prefix !== undefined && types.length === 1 && types[0]?.at(-1) === prefix[0];
}

export function receiverOf(method: Node): string | undefined {
  const receiver = field(method, "receiver");
  return receiver && descendants(receiver, "type_identifier")[0]?.text;
}

/** A testify suite: a type whose methods run as subtests of a test that calls `suite.Run`. */
export interface Suite {
  type: string;
  entry: string;
}

export function isSuiteMethod(node: Node): boolean {
  return node.type === "method_declaration" && field(node, "name")!.text.startsWith("Test") &&
    childrenOf(field(node, "parameters")).length === 0;
}

/** The suites that a file has a part in. Their other parts may be anywhere in its folder. */
export async function suitesAround(root: Node, { path, files }: Place): Promise<Suite[]> {
  const parts = [suitePartsIn(root)];
  if (parts[0]!.types.length + parts[0]!.entries.length === 0) return [];
  for (const other of files.paths) {
    if (other === path || !isTestFile(other) || folderOf(other) !== folderOf(path)) continue;
    parts.push(await readSyntax("go", await files.text(other) ?? "", suitePartsIn));
  }
  const types = new Set(parts.flatMap(({ types }) => types));
  return parts.flatMap(({ entries }) => entries).flatMap(({ entry, uses }) => {
    // Where one test runs several suites, the names of their methods may clash.
    const [type, ...others] = uses.filter((name) => types.has(name));
    return type && others.length === 0 ? { type, entry } : [];
  });
}

interface SuiteParts {
  types: string[];
  entries: { entry: string; uses: string[] }[];
}

function suitePartsIn(root: Node): SuiteParts {
  const nodes = childrenOf(root);
  return {
    types: nodes.filter(isSuiteMethod).flatMap((method) => receiverOf(method) ?? []),
    entries: nodes.filter((node) => isTestFunction(node) && runsSuite(node))
      .map((node) => ({ entry: field(node, "name")!.text, uses: namesUsed(node) })),
  };
}

/** Only a call at the top of the test gives the methods names that syntax can foretell. */
function runsSuite(test: Node): boolean {
  if (!test.text.includes("suite.Run")) return false;
  const calls = descendants(test, "call_expression").map((call) => field(call, "function")!);
  const runs = calls.filter((callee) => field(callee, "field")?.text === "Run");
  return runs.length === 1 && runs[0]!.text === "suite.Run";
}
