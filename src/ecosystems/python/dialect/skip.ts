// The Python code that is not worth mutating.
import { calleeTaking, callOf } from "../../../mutate/code/expressions.ts";
import { isGuardedBy } from "../../../mutate/skip/not_behaviour.ts";
import { childrenOf, field, type Node } from "../../../syntax/tree.ts";

export const notProduction: RegExp[] = [
  /^(setup|noxfile)\.py$|(^|\/)docs?\/(source\/)?conf\.py$/,
  /_pb2(_grpc)?\.py$/,
];

const LOADS = /^(__import__|(importlib\.)?import_module)$/;
const MAKES_TYPE = /^(\w+\.)?(TypeVar|ParamSpec|NewType|TypedDict|NamedTuple|namedtuple)$/;
const METADATA = /^__(all|slots|version|author|match_args)__$/;
const ONLY_FOR_TOOLS = /^((\w+\.)?TYPE_CHECKING|__name__ == .__main__.)$/;

export function isOnlyForTools(node: Node): boolean {
  const callee = callOf(node)?.callee ?? "";
  return LOADS.test(callee) || MAKES_TYPE.test(callee) || isTyping(node) ||
    METADATA.test(assignedName(node)) || isGuardedBy(node, ONLY_FOR_TOOLS);
}

function isTyping(node: Node): boolean {
  if (node.type === "assignment") {
    return /\bTypeAlias$/.test(field(node, "type")?.text ?? "") ||
      MAKES_TYPE.test(callOf(field(node, "right"))?.callee ?? "");
  }
  if (node.type === "subscript") {
    return /^(\w+\.)?(Literal|Union|Optional|Callable|Annotated|Generic|Protocol)$/.test(
      field(node, "value")!.text,
    );
  }
  if (node.type === "decorator") {
    return /^@(t|typing\w*)\.(final|override)$|^@final$/.test(node.text);
  }
  if (node.type === "decorated_definition") {
    return childrenOf(node).some((part) =>
      part.type === "decorator" && /\boverload$/.test(part.text)
    );
  }
  return /^(\w+\.)?cast$/.test(calleeTaking(node, 0)) || calleeTaking(node, 1) === "isinstance";
}

function assignedName(node: Node): string {
  return node.type === "expression_statement" ? field(node.firstChild, "left")?.text ?? "" : "";
}
