// The examples in doc comments, which rustdoc runs as tests.
import { field, lineOf, type Node } from "../../../syntax/tree.ts";
import type { Condition } from "./conditions.ts";
import { attributesBefore, conditionsOf, nameOf } from "./items.ts";

export interface Example {
  /** The path of the item that it documents, from its file's module. */
  item: string[];
  /** The comments that hold it. */
  nodes: Node[];
  /** The lines of its two fences. */
  firstLine: number;
  lastLine: number;
  /** From fence to fence, without the comment marks. */
  text: string;
  conditions: Condition[];
}

interface DocLine {
  text: string;
  line: number;
  comment: Node;
}

export function isDocComment(node: Node): boolean {
  return field(node, "doc") !== undefined;
}

export function examplesIn(root: Node): Example[] {
  return docsIn(root).flatMap(({ owner, comments }) => {
    const blocks = codeBlocks(comments.flatMap(linesOf));
    if (blocks.length === 0) return [];
    const around = ancestry(owner);
    const item = around.flatMap((node) => pathPart(node) ?? []);
    const conditions = around.flatMap((node) => conditionsOf(attributesBefore(node)));
    return blocks.map((lines) => ({
      item,
      conditions,
      nodes: [...new Set(lines.map(({ comment }) => comment))],
      firstLine: lines[0]!.line,
      lastLine: lines.at(-1)!.line,
      text: lines.map(({ text }) => text).join("\n"),
    }));
  });
}

const DOCUMENTED =
  /_item$|^(source_file|macro_definition|enum_variant|associated_type)$|_declaration$/;
const HOLDS_ITEMS = /^(source_file|.*(declaration|variant)_list)$/;

/** Each item that has doc comments. Those inside functions and macros are left out. */
function docsIn(container: Node): { owner: Node; comments: Node[] }[] {
  const inner: Node[] = [];
  const docs = [{ owner: container.parent ?? container, comments: inner }];
  let comments: Node[] = [];
  for (const node of container.namedChildren) {
    if (!node || node.type.endsWith("attribute_item")) continue;
    if (node.type.endsWith("comment")) {
      if (isDocComment(node)) (field(node, "inner") ? inner : comments).push(node);
      continue;
    }
    if (comments.length > 0 && DOCUMENTED.test(node.type)) docs.push({ owner: node, comments });
    comments = [];
    const body = field(node, "body");
    if (body && HOLDS_ITEMS.test(body.type)) docs.push(...docsIn(body));
  }
  return docs;
}

/** A node and those around it, outermost first. */
function ancestry(node: Node): Node[] {
  return node.parent ? [...ancestry(node.parent), node] : [node];
}

function pathPart(node: Node): string | undefined {
  return node.type === "impl_item" ? field(node, "type")?.text.replace(/\s/g, "") : nameOf(node);
}

function linesOf(comment: Node): DocLine[] {
  const lines = field(comment, "doc")!.text.replace(/\r?\n$/, "").split(/\r?\n/);
  const isStarred = lines.length > 1 && lines.slice(1).every((line) => /^\s*(\*|$)/.test(line));
  return lines.map((text, index) => ({
    text: isStarred ? text.replace(/^\s*\*/, "") : text,
    line: lineOf(comment) + index,
    comment,
  }));
}

/** The fenced blocks of Markdown that are tests, without the indent of their fence. */
function codeBlocks(lines: DocLine[]): DocLine[][] {
  const blocks: DocLine[][] = [];
  for (let start = 0; start < lines.length; start++) {
    const opening = /^(\s*)(`{3,}|~{3,})([^`]*)$/.exec(lines[start]!.text);
    if (!opening) continue;
    const [, indent = "", fence = "", tags = ""] = opening;
    const closing = new RegExp(`^\\s*${fence}+\\s*$`);
    const found = lines.findIndex(({ text }, index) => index > start && closing.test(text));
    const end = found === -1 ? lines.length - 1 : found;
    const block = lines.slice(start, end + 1).map((line) => ({
      ...line,
      text: line.text.startsWith(indent) ? line.text.slice(indent.length) : line.text,
    }));
    if (isTest(tags.split(/[\s,]+/).filter(Boolean))) blocks.push(block);
    start = end;
  }
  return blocks;
}

const RUSTDOC_TAG =
  /^(should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|E\d{4}|ignore-.+)$/;

function isTest(tags: string[]): boolean {
  if (tags.includes("ignore") || tags.includes("custom")) return false;
  return tags.includes("rust") || tags.every((tag) => RUSTDOC_TAG.test(tag));
}

/** A doc comment says something to a test unless it is blank, or a comment within an example. */
export function isSignificantComment(comment: Node): boolean {
  return !/^\s*(\/\/.*\s*)?$/.test(field(comment, "doc")?.text ?? "");
}
