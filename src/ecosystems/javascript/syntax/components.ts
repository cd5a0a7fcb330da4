// The scripts of Vue and Svelte files.
import type { Language } from "../../../syntax/language.ts";

// As in HTML, a script is raw text up to its end tag. An attribute's value may hold a `>`.
const COMMENT_OR_SCRIPT = /<!--.*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)(.*?)<\/script\s*>/gs;

export const components: Language["embedded"] = {
  extensions: [".vue", ".svelte"],

  codeIn(file) {
    const blank = (part: string): string => part.replace(/[^\r\n]/g, " ");
    let [text, grammar] = ["", "javascript"];
    for (const { index, 1: tag, 2: script } of file.matchAll(COMMENT_OR_SCRIPT)) {
      if (!tag) continue;
      text += blank(file.slice(text.length, index + tag.length)) + script;
      const lang = /\blang=["']?(tsx?)\b/.exec(tag)?.[1];
      if (lang) grammar = lang === "ts" ? "typescript" : "tsx";
    }
    return { text: text + blank(file.slice(text.length)), grammar };
  },
};
