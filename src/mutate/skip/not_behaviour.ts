// Syntax that says nothing of what a program does: comments, types, imports and the like.
import { childrenOf, field, isComment, type Node } from "../../syntax/tree.ts";
import { isField, parentOf } from "../code/ancestry.ts";
import { callOf, callTaking, isInteger, isString, ofType } from "../code/expressions.ts";

const isType = ofType(
  "type type_annotation type_arguments type_parameters type_parameter type_alias_statement",
  "type_alias_declaration interface_declaration ambient_declaration enum_declaration literal_type",
  "template_literal_type function_signature type_declaration array_type struct_type enum_item",
  "type_item struct_item",
);
const isImport = ofType(
  "import_statement import_from_statement future_import_statement import_declaration",
  "use_declaration extern_crate_declaration extern_modifier",
);
const isCompilerInput = ofType(
  "attribute_item inner_attribute_item macro_definition token_tree case_pattern format_specifier",
);

const LOADS_OR_TYPES =
  /^(require|import|__import__|(importlib\.)?import_module|(\w+\.)?(TypeVar|ParamSpec|NewType|TypedDict|NamedTuple|namedtuple))$/;
const METADATA = /^__(all|slots|version|author|match_args)__$/;
const NOT_AT_RUN_TIME =
  /^\(?((\w+\.)?TYPE_CHECKING|__name__ == .__main__.|import\.meta\.(main|vitest)|require\.main === module)\)?$/;

/** Whether nothing in this node is to be mutated. */
export function isNotBehaviour(node: Node): boolean {
  return node.isError || isComment(node) || isType(node) || isImport(node) ||
    isCompilerInput(node) || isField(node, "source") || isField(node, "length") ||
    isField(node, "field") ||
    isPattern(node) || isDocstring(node) || isTyping(node) || isOnlyForTools(node) ||
    LOADS_OR_TYPES.test(callOf(node)?.callee ?? "") || METADATA.test(assignedName(node));
}

/** Another pattern would leave a `match` incomplete, and another number in a Go `case` could occur twice. */
function isPattern(node: Node): boolean {
  const owner = parentOf(node);
  if (owner?.type === "match_pattern") return !isField(node, "condition");
  if (owner?.type === "let_condition") return isField(node, "pattern");
  return isInteger(node) && parentOf(owner)?.type === "expression_case";
}

/** Or a directive, such as "use strict". */
function isDocstring(node: Node): boolean {
  return node.type === "expression_statement" && isString(node.firstChild);
}

function isTyping(node: Node): boolean {
  if (node.type === "assignment") return /\bTypeAlias$/.test(field(node, "type")?.text ?? "");
  if (node.type === "subscript") {
    return /^(\w+\.)?(Literal|Union|Optional|Callable|Annotated)$/.test(field(node, "value")!.text);
  }
  if (node.type === "decorated_definition") {
    return childrenOf(node).some((part) =>
      part.type === "decorator" && /\boverload$/.test(part.text)
    );
  }
  const call = callTaking(node);
  if (/^(\w+\.)?cast$/.test(call?.callee ?? "")) return call!.arguments[0]?.id === node.id;
  return call?.callee === "isinstance" && call.arguments[1]?.id === node.id;
}

function isOnlyForTools(node: Node): boolean {
  const owner = parentOf(node);
  return owner?.type === "if_statement" && !isField(node, "alternative") &&
    NOT_AT_RUN_TIME.test(field(owner, "condition")?.text ?? "");
}

function assignedName(node: Node): string {
  return node.type === "expression_statement" ? field(node.firstChild, "left")?.text ?? "" : "";
}
