// Builds HTML in which everything is text unless it was itself built here.

export class Markup {
  constructor(readonly html: string) {}
}

/** False, null and undefined leave nothing, so that `condition && markup` works. */
export type Content = Markup | string | number | false | null | undefined | Content[];

export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(toHtml)));
}

function toHtml(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (Array.isArray(content)) return content.map(toHtml).join("");
  return content === false ? "" : escaped(String(content ?? ""));
}

/** Control characters and direction overrides are spelled out, as they could disguise code. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(
      /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/** How a status looks: it is evidence, it needs attention, it is a fault, or it says little. */
export type Tone = "good" | "warn" | "bad" | "quiet";

export function badge(word: string, tone: Tone): Markup {
  return markup`<span class="badge ${tone}">${word}</span>`;
}

export function section(title: string, note: Content, body: Content): Markup {
  return markup`<section><h2>${title} <small>${note}</small></h2>\n${body}</section>\n`;
}
