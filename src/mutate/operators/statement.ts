// A statement that acts, and declares nothing, is dropped.
import { childrenOf, descendants, field, type Node } from "../../syntax/tree.ts";
import { enclosing, parentOf } from "../code/ancestry.ts";
import {
  callOf,
  type Dialect,
  isAssignment,
  isCompoundAssignment,
  isFunction,
  ofType,
} from "../code/expressions.ts";
import {
  actionOf,
  isBlock,
  isJump,
  isLoop,
  isReturn,
  isThrow,
  leaves,
  onlyBranchOf,
  ownerOf,
} from "../code/statements.ts";
import { namesIn } from "../code/variables.ts";
import { lostBreaks, type Operator, replace } from "./operator.ts";

const isStatement = ofType(
  "expression_statement assignment_statement defer_statement delete_statement send_statement",
  "return_statement throw_statement raise_statement break_statement continue_statement",
);
const isEffect = ofType("defer_statement delete_statement send_statement yield yield_expression");
const isSwitch = ofType("switch_statement expression_switch_statement type_switch_statement");

export const statement: Operator = {
  name: "statement",
  defects(node, dialect) {
    if (!isStatement(node) || !canGo(node, dialect)) return [];
    const breaks = lostBreaks(node);
    if (dialect === "python") return [replace(node, "pass", breaks ? `(${breaks})` : "pass")];
    // In a dead branch it still uses its variables and imports, which these compilers insist on.
    const isCompiled = dialect === "go" || dialect === "rust";
    return [replace(node, "", isCompiled ? `if false { ${node.text} }` : `;${breaks}`)];
  },
};

function canGo(node: Node, dialect: Dialect): boolean {
  const action = actionOf(node);
  if (dialect === "go" || dialect === "rust") {
    if (!isBlock(parentOf(node))) return false;
    // Anywhere else, the function might be left without a result.
    if (leaves(node) && !isJump(action) && !onlyBranchOf(ownerOf(node))) return false;
  }
  if (isJump(action)) {
    return action.type.startsWith("continue") ||
      isLoop(enclosing(node, (outer) => isLoop(outer) || isSwitch(outer)));
  }
  if (isReturn(action)) return childrenOf(action).length === 0 || dialect === "rust";
  if (isAssignment(action)) return !declares(action, dialect);
  return isCompoundAssignment(action) || isThrow(action) || isEffect(action) ||
    action.firstChild?.type === "delete" || (!!callOf(action) && !/^super\(/.test(action.text));
}

/** Without its first assignment a name is unknown, which any test that comes by would notice. */
function declares(assignment: Node, dialect: Dialect): boolean {
  const target = field(assignment, "left")!;
  const scope = enclosing(assignment, isFunction);
  if (dialect === "rust") {
    return !!scope && descendants(scope, "let_declaration")
      .some((other) => !field(other, "value") && field(other, "pattern")?.text === target.text);
  }
  if (dialect !== "python") return target.text === "_" || /^(module\.)?exports\b/.test(target.text);
  if (!field(assignment, "right")) return true;
  if (["attribute", "subscript"].includes(target.type)) return false;
  return !scope || !isBoundBefore(assignment, target.text, scope);
}

function isBoundBefore(assignment: Node, name: string, scope: Node): boolean {
  return (namesIn(scope).get(name) ?? []).some((use) => {
    if (use.startIndex >= assignment.startIndex) return false;
    const block = enclosing(use, (outer) => isBlock(outer) || isFunction(outer))!;
    return block.endIndex >= assignment.endIndex && parentOf(use)!.type !== "keyword_argument" &&
      field(parentOf(use), "attribute")?.id !== use.id;
  });
}
