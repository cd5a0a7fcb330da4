import type { Files } from "../../../../src/git/tree.ts";

export function filesOf(texts: Record<string, string>): Files {
  return {
    paths: Object.keys(texts),
    has: (path) => path in texts,
    text: (path) => Promise.resolve(texts[path]),
  };
}
