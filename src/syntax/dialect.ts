// What a language supplies so that its code can be mutated. The operators and the rules for
// skipping are written once against this.
//
// They take for granted only what tree-sitter's grammars agree on: the nodes `identifier`,
// `expression_statement` and `parenthesized_expression`, field names such as `left`, `condition`
// and `body`, and the signs of the usual operators.
import type { Node } from "./tree.ts";

export interface Dialect {
  nodes: NodeTypes;
  calls: KnownCalls;
  words: Words;
  /** Each test for equality, identity or membership, with its opposite. */
  equalities: Swaps;
  /** Functions go by their whole name, and methods by their own, whatever the receiver. */
  counterparts: { functions: Swaps; methods: Swaps };
  idioms(items: string, count: string): Idioms;
  /** Whether the compiler may refuse a variable or an import that is not used. */
  mindsUnusedNames: boolean;

  /** The parts of a node of the kind `operation`: more than one for a chain like `a < b < c`. */
  operationsOf(node: Node): Binary[];
  /** The parts of a node of the kind `call`. */
  callOf(node: Node): Call | undefined;
  /** The parts of a branch or a loop for which the grammar has no fields. */
  decisionOf(node: Node): Decision | undefined;
  /** Whether this assignment, the first to its name, gives the function a variable of its own. */
  makesLocal(assignment: Node, scope: Node): boolean;

  /** Whether a constant can stand for this condition. */
  canForce(condition: Node): boolean;
  /** Whether it acts, although it is no call, assignment, throw or jump. */
  isEffect(action: Node): boolean;
  /** Whether without this statement the code would not build, or would fail any test at all. */
  isNeeded(statement: Node): boolean;
  defects: OwnDefects;

  /** The paths of files that are generated or only serve the build. */
  notProduction: RegExp[];
  /** Syntax that says nothing of what a program does, beyond the kind `inert`. */
  isOnlyForTools?(node: Node): boolean;
  /** What a running program obeys in a file's types and signatures, which no operator touches. */
  obeyedIn?(root: Node): Node[];
  /** With an operator's defect in it, the code would not build. */
  mustStay?(node: Node): boolean;
  /** An action like those of `calls.logs`, that is not told by what it calls. */
  isLog?(action: Node): boolean;
  /** Code that only puts an error into words, beyond its messages. */
  isWording?(node: Node): boolean;
  /** It tells a collection of the language's library how much room to start with. */
  isCapacity?(node: Node): boolean;
}

export interface Words {
  true: string;
  false: string;
  and: string;
  or: string;
  nothing: string[];
  /** An operand that builds as a boolean, and fails when it is worked out. */
  failure: string;
}

/** The grammar's types for each kind of node. */
export interface NodeTypes {
  string: string[];
  integer: string[];
  boolean: string[];
  /** A collection that `+` joins to another. */
  list: string[];
  /** A literal collection of plain values. */
  row: string[];
  /** Several results at once. */
  tuple: string[];
  /** A bare list of values, which may hold just one. */
  values: string[];
  /** A use of a variable's name. */
  mention: string[];
  /** `a + b`, `a < b`, `a && b`. */
  operation: string[];
  /** It joins conditions as `&&` does, but is no operation. */
  conjunction: string[];
  /** `!a`, `-a`. */
  prefix: string[];
  /** `a ? b : c`. */
  choice: string[];
  /** `a.b`. */
  member: string[];
  call: string[];
  arguments: string[];
  /** An argument that is not simply one value. */
  spread: string[];
  /** An operand that needs no parentheses where a call stood. */
  primary: string[];
  /** A named node among operands that is none of them. */
  filler: string[];

  /** A statement that the operator of that name may drop. */
  statement: string[];
  /** It does what its first child does, as `await f()` calls `f`. */
  wrapper: string[];
  assignment: string[];
  compoundAssignment: string[];
  /** `a++`. */
  step: string[];
  /** It makes a local variable. */
  declaration: string[];
  /** A statement that holds such declarations. */
  declarations: string[];
  /** A variable or a parameter, where its type or first value shows. */
  typedName: string[];

  function: string[];
  /** It only holds statements or members. */
  block: string[];
  if: string[];
  /** Those of `if` that only continue another. */
  elseIf: string[];
  else: string[];
  switch: string[];
  loop: string[];
  /** What starts with `for`. */
  for: string[];
  return: string[];
  throw: string[];
  break: string[];
  continue: string[];

  /** Types, imports and input for the compiler. Nothing in them is mutated. */
  inert: string[];
  /** Code that the grammar leaves as bare tokens, such as a macro's. It can only be reverted. */
  tokens: string[];
  /** It belongs to the code that follows, but is a node of its own. */
  annotation: string[];
  shebang: string[];
}

/** Calls of the language's own library, as patterns for `Call.callee`. */
export interface KnownCalls {
  makesText: RegExp[];
  /** Their arguments are a message. */
  makesError: RegExp[];
  /** Their argument is an error or a message. */
  wrapsError: RegExp[];
  /** They end the program or the thread. */
  exits: RegExp[];
  /** Logs, and assertions that only a debug build makes. */
  logs: RegExp[];
  /** They give a value like their first argument. */
  tidyingFunctions: RegExp[];
  /** They give a value like their receiver. These patterns are for `Call.name`. */
  tidyingMethods: RegExp[];
}

/** The usual spellings for a collection of `items`. */
export interface Idioms {
  length: string[];
  hasItems: string[];
  /** Its first `count` items. */
  head: string[];
  /** The items after those. */
  tail: string[];
  empty: string[];
}

/** The defects that each language writes in its own way. */
export interface OwnDefects {
  /** For any node: the limit of a range is moved. */
  range(node: Node): Defect[];
  /** For any node: a literal collection is emptied. */
  emptyCollection(node: Node): Defect[];
  /** For any node: the care for a missing value goes. */
  optional(node: Node): Defect[];
  /** For any node: a function's result becomes nothing, or the empty value of its type. */
  returnedValue(node: Node): Defect[];
  emptyString(string: Node): Defect[];
  withoutCall(call: Node, argument: Node): Defect;
  withoutStatement(statement: Node): Defect;
  /** Any defect, written so that the parser reads it as it is meant. */
  unambiguous(defect: Defect): Defect;
}

export interface Defect {
  /** What the report shows as replaced, and by what. */
  node: Node;
  replacement: string;
  /** Code with the same effect, where the replacement as shown would not build or would lose lines. */
  written: { node: Node; text: string };
  /** Nearly any test notices it, so it is the last of its line to be tried. */
  isCoarse?: boolean;
  /** The statements that it keeps from running. */
  skips?: Node[];
  /** What a test needs in order to tell the two apart. It ends "No test has …". */
  input?: string;
  /** Code that fails on just that input, and otherwise does as the original does. */
  detector?: { node: Node; text: string };
}

/** What each spelling is replaced by. */
export type Swaps = Record<string, string>;

export interface Binary {
  left: Node;
  operator: Node;
  right: Node;
}

export interface Call {
  /** The names before the arguments, without any earlier arguments: `a.b().c`. */
  callee: string;
  /** The last part of that: `c`. */
  name: Node;
  /** The rest of it: `a.b`. */
  receiver?: Node;
  arguments: Node[];
}

export interface Decision {
  condition: Node | undefined;
  /** For an expression, the two values between which it chooses. */
  values?: (Node | undefined)[];
}
