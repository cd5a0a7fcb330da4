import { decodeSource, encodeSource } from "./source_text.ts";

/** Replaces a stretch of a file's text. Offsets count UTF-16 units, as syntax nodes do. */
export interface TextEdit {
  path: string;
  start: number;
  end: number;
  text: string;
}

export function wholeText(path: string, text: string): TextEdit {
  return { path, start: 0, end: Infinity, text };
}

export function applyEdit(source: string, { start, end, text }: TextEdit): string {
  return source.slice(0, start) + text + source.slice(end);
}

export function editBytes(bytes: Uint8Array, edit: TextEdit, encoding?: string): Uint8Array {
  return encodeSource(applyEdit(decodeSource(bytes, encoding), edit), encoding);
}
