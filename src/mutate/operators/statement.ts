// A statement that acts, and declares nothing, is dropped.
import type { Defect } from "../../syntax/dialect.ts";
import { childrenOf, type Node } from "../../syntax/tree.ts";
import { enclosing } from "../code/ancestry.ts";
import { callOf } from "../code/expressions.ts";
import {
  isAssignment,
  isCompoundAssignment,
  isKind,
  isLoop,
  isReturn,
  isThrow,
} from "../code/kinds.ts";
import { actionOf, isJump, leaves, onlyBranchOf, ownerOf } from "../code/statements.ts";
import { type Operator, replace } from "./operator.ts";

export const statement: Operator = {
  name: "statement",
  defects(node, dialect) {
    if (!isKind(node, "statement")) return [];
    const action = actionOf(node);
    const canGo = (acts(action) || dialect.isEffect(action)) && !dialect.isNeeded(node);
    return canGo ? [dialect.defects.withoutStatement(node)] : [];
  },
};

function acts(action: Node): boolean {
  if (isKind(action, "break")) {
    return isLoop(enclosing(action, (outer) => isLoop(outer) || isKind(outer, "switch")));
  }
  if (isReturn(action)) return childrenOf(action).length === 0;
  if (callOf(action)) return !action.text.startsWith("super(");
  return isKind(action, "continue") || isThrow(action) || isAssignment(action) ||
    isCompoundAssignment(action);
}

/** For a compiler that checks every path: the function might be left without a result. */
export function mayEndLastPath(statement: Node): boolean {
  return leaves(statement) && !isJump(actionOf(statement)) && !onlyBranchOf(ownerOf(statement));
}

/** In a dead branch it still uses its variables and imports. */
export function inDeadBranch(statement: Node): Defect {
  return replace(statement, "", `if false { ${statement.text} }`);
}
