// Splits a spec into examples, helpers and hooks, through groups and loops.
import { shorten } from "../../../base/words.ts";
import type { Declaration, SupportDeclaration, TestDeclaration } from "../../../syntax/language.ts";
import { sees } from "../../../syntax/prune.ts";
import {
  childrenOf,
  contains,
  descendants,
  field,
  lastLineOf,
  lineOf,
  type Node,
} from "../../../syntax/tree.ts";
import { argumentsOf, BODY, INCLUSION, methodOf, namesUsed, piecesOf } from "./nodes.ts";

/** Between a group's title and what it holds, in every name. */
export const JOINT = " › ";

const GROUP = /^[xf]?(describe|context|feature|example_group)$/;
const EXAMPLE = /^([xf]?(it|its|specify|example|scenario)|focus|skip|pending)$/;
const SHARED = /^(shared_(examples(_for)?|context)|define|matcher|factory)$/;
const HOOK =
  /^((prepend_|append_)?(before|after)|around|background|configure|include|include_context|let!|subject!)$/;

interface Title {
  text: string;
  pattern: string;
}

/** What lies around a statement. */
interface Context {
  scope: string[];
  titles: Title[];
  /** Loop heads, conditions and metadata: they are part of each example inside. */
  around: Node[];
  tables: Node[];
}

export function declarations(root: Node): Declaration[] {
  const found = partsIn(root, { scope: [], titles: [], around: [], tables: [] });
  const uses = new Map(found.map((part) => [part, part.nodes.flatMap(namesUsed)]));
  const support = found.filter((part) => part.kind !== "test");
  // A `let` overrides its namesakes for all the code that an example runs, also in outer groups.
  return found.map((part) => {
    if (part.kind !== "test") return part;
    const visible = support.filter((each) => sees(part, each));
    const names = new Set(
      [part, ...visible.filter(({ kind }) => kind === "hook")].flatMap((each) => uses.get(each)!),
    );
    for (const name of names) {
      for (const each of visible.filter(({ names }) => names.includes(name))) {
        uses.get(each)!.forEach((used) => names.add(used));
      }
    }
    return { ...part, alsoUses: [...names] };
  });
}

function partsIn(body: Node | undefined, context: Context): Declaration[] {
  const seen = new Map<string, number>();
  // Groups of one title are still different scopes.
  const within = (name: string): string[] => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [...context.scope, `${name} ${seen.get(name)}`];
  };
  const all = childrenOf(body);
  return all.flatMap((node, index): Declaration[] => {
    if (node.type === "heredoc_body") return [];
    const nodes = all[index + 1]?.type === "heredoc_body" ? [node, all[index + 1]!] : [node];
    if (isGroup(node)) return group(node, context, within);
    if (isExample(node)) return [example(nodes, context)];
    const support = supportOf(node);
    if (support.kind !== "loose" && !/^(module|class)$/.test(node.type) || !holdsExamples(node)) {
      return [{ ...support, scope: context.scope, nodes }];
    }
    return container(node, context, within);
  });
}

function isGroup(node: Node): boolean {
  return GROUP.test(methodOf(node)) && !!field(node, "block") &&
    /^(::)?RSpec$/.test(field(node, "receiver")?.text ?? "RSpec");
}

function isExample(node: Node): boolean {
  const method = methodOf(node);
  return !field(node, "receiver") &&
    (EXAMPLE.test(method) || (INCLUSION.test(method) && !HOOK.test(method)));
}

function holdsExamples(node: Node): boolean {
  return descendants(node, "call").some((call) => isGroup(call) || isExample(call));
}

function group(call: Node, context: Context, within: (name: string) => string[]): Declaration[] {
  const [first, second] = argumentsOf(call);
  const named = [first, second?.type === "string" ? second : undefined].filter((node) => !!node);
  const titles = named.length > 0 ? [titleOf(named)] : [];
  const marks = /^[xf](?!eature)/.test(methodOf(call)) ? [field(call, "method")!] : [];
  return partsIn(field(field(call, "block"), "body"), {
    scope: within(titles[0]?.text ?? ""),
    titles: [...context.titles, ...titles],
    around: [...context.around, ...marks, ...argumentsOf(call).slice(named.length)],
    tables: context.tables,
  });
}

/** A loop, a condition, a module, or any other code with examples inside. */
function container(
  node: Node,
  context: Context,
  within: (name: string) => string[],
): Declaration[] {
  const bodiesIn = (outer: Node): Node[] =>
    BODY.test(outer.type) ? [outer] : childrenOf(outer).filter(holdsExamples).flatMap(bodiesIn);
  const bodies = /_modifier$/.test(node.type) ? [] : bodiesIn(node);
  const headOf = (outer: Node): Node[] =>
    bodies.some((body) => contains(outer, body))
      ? BODY.test(outer.type) ? [] : childrenOf(outer).flatMap(headOf)
      : [outer];
  if (bodies.length === 0) {
    // `it { … } if condition`
    const around = [...context.around, ...childrenOf(node).slice(1)];
    return partsIn(node, { ...context, around });
  }
  const table = /^each(_pair|_with_index)?$/.test(methodOf(node))
    ? field(node, "receiver")
    : undefined;
  return bodies.flatMap((body) =>
    partsIn(body, {
      ...context,
      scope: within("{}"),
      around: [...context.around, ...headOf(node)],
      tables: [...context.tables, ...table ? [table] : []],
    })
  );
}

function example(nodes: Node[], { scope, titles, around, tables }: Context): TestDeclaration {
  const call = nodes[0]!;
  const [first] = argumentsOf(call);
  const generates = INCLUSION.test(methodOf(call));
  const isTitled = first && !generates && methodOf(call) !== "its" &&
    !/pair|symbol/.test(first.type);
  const text = call.text.replace(/\s+/g, " ");
  const own = isTitled ? titleOf([first]) : {
    text: shorten(text, 120),
    pattern: generates ? "behaves like .*" : "(.* )?(is expected|should) .*",
  };
  const all = [...titles, own];
  const name = all.map((title) => title.text).join(JOINT);
  const isFixed = all.every((title) => title.pattern === RegExp.escape(title.text));
  const definition = {
    name,
    line: lineOf(call),
    firstLine: lineOf(call),
    lastLine: lastLineOf(call),
    // RSpec itself puts no space before a title such as `#total`.
    pattern: isFixed ? undefined : `^${all.map((title) => title.pattern).join("(?: › |)")}$`,
    generates: generates || undefined,
  };
  return { kind: "test", scope, nodes: [...nodes, ...around], tables, definition };
}

function titleOf(nodes: Node[]): Title {
  const [first, second] = nodes.map(piecesOf);
  const isJoined = nodes[0]!.type !== "string" && /^(#|\.|::)/.test(second?.[0] ?? "");
  const pieces = [...first!, ...second && !isJoined ? [" "] : [], ...second ?? []];
  const written = nodes.map((node) => node.type === "string" ? node.text.slice(1, -1) : node.text)
    .join(" ");
  return pieces.includes(undefined)
    ? {
      text: written,
      pattern: pieces.map((piece) => piece === undefined ? ".*" : RegExp.escape(piece)).join(""),
    }
    : { text: pieces.join(""), pattern: RegExp.escape(pieces.join("")) };
}

function supportOf(node: Node): Pick<SupportDeclaration, "kind" | "names" | "value"> {
  const method = methodOf(node);
  const given = argumentsOf(node).slice(0, 1).map((name) => piecesOf(name).join(""));
  if (HOOK.test(method)) return { kind: "hook", names: method.endsWith("!") ? given : [] };
  if (method === "subject") return { kind: "helper", names: ["subject", ...given] };
  if (/^(let|given)$/.test(method) || SHARED.test(method)) return { kind: "helper", names: given };
  if (/^require(_relative)?$/.test(method)) return { kind: "helper", names: [] };
  if (node.type === "assignment") {
    return { kind: "helper", names: namesUsed(field(node, "left")!), value: field(node, "right") };
  }
  const defining = ["method", "singleton_method", "class", "module"];
  if (!defining.includes(node.type)) return { kind: "loose", names: [] };
  return {
    kind: "helper",
    names: descendants(node, defining).filter(({ isNamed }) => isNamed).flatMap((each) =>
      namesUsed(field(each, "name")!)
    ),
  };
}
