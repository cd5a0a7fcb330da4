// The JavaScript and TypeScript code that is not worth mutating.
import { isField } from "../../../mutate/code/ancestry.ts";
import { calleeTaking, callOf } from "../../../mutate/code/expressions.ts";
import { isGuardedBy } from "../../../mutate/skip/not_behaviour.ts";
import { asksFor } from "../../../mutate/skip/unpinned.ts";
import type { Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [
  /(^|\/)(babel|eslint|postcss|prettier|rollup|tailwind|tsup|vite|webpack)\.config\.[cm]?[jt]s$/,
  /(^|\/)\.\w+rc\.[cm]?js$|\.(stories|bench)\.[cm]?[jt]sx?$/,
  /\.d\.([cm]?ts|\w+\.ts)$/,
  /[._-](min|bundle)\.[cm]?js$|_pb\.[jt]s$/,
];

const ONLY_FOR_TOOLS = /^(import\.meta\.(main|vitest)|require\.main === module)$/;

export function isNotBehaviour(node: Node): boolean {
  return isField(node, "source") || /^(require|import)$/.test(callOf(node)?.callee ?? "") ||
    isGuardedBy(node, ONLY_FOR_TOOLS);
}

export function isUnpinned(node: Node): boolean {
  return /^set(Timeout|Interval)$/.test(calleeTaking(node, 1)) ||
    asksFor(node, /^(process\.platform|Deno\.build\.os)\b/);
}
