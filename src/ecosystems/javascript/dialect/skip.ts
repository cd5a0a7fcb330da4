// The JavaScript and TypeScript code that is not worth mutating.
import { isField, parentOf } from "../../../mutate/code/ancestry.ts";
import { calleeTaking, callOf } from "../../../mutate/code/expressions.ts";
import { isGuardedBy } from "../../../mutate/skip/not_behaviour.ts";
import { field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [
  /(^|\/)(babel|eslint|postcss|prettier|rollup|tailwind|tsup|vite|webpack)\.config\.[cm]?[jt]s$/,
  /(^|\/)(jest|playwright|rolldown|tsdown|vitest)\.config\.[cm]?[jt]s$|^build\.config\.[cm]?[jt]s$/,
  /(^|\/)\.\w+rc\.[cm]?js$|\.(stories|bench)\.[cm]?[jt]sx?$/,
  /\.d\.([cm]?ts|\w+\.ts)$/,
  /[._-](min|bundle)\.[cm]?js$|_pb\.[jt]s$/,
];

const ONLY_FOR_TOOLS = /^(import\.meta\.(main|vitest)|require\.main === module)$/;

export function isOnlyForTools(node: Node): boolean {
  return isField(node, "source") || /^(require|import)$/.test(callOf(node)?.callee ?? "") ||
    isGuardedBy(node, ONLY_FOR_TOOLS) || isErased(node);
}

/** TypeScript that leaves no trace, although nodes of its type may. */
function isErased(node: Node): boolean {
  if (/^(export_(statement|specifier)|public_field_definition)$/.test(node.type)) {
    return node.children.some((token) => /^(type|declare)$/.test(token!.type));
  }
  if (node.type === "required_parameter") return field(node, "pattern")?.type === "this";
  const owner = parentOf(node);
  return /^(as|satisfies)_expression$/.test(owner?.type ?? "") &&
    node.startIndex > owner!.startIndex;
}

/** The description of a symbol is for a debugger. */
export function isWording(node: Node): boolean {
  return calleeTaking(node, 0) === "Symbol";
}
