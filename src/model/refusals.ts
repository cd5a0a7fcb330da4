// Reads which fields, keywords or options a message refuses as unknown. Libraries word that alike.
import type { Failure } from "./results.ts";

const THING =
  /(?:keyword(?: argument)?|kwarg|argument|parameter|field(?: name)?|propert(?:y|ie)|attribute|key|option|flag|input)(?:s|\(s\))?/
    .source;

/** Each says that the thing itself is unknown. "Invalid argument" may be about its value. */
const REFUSAL = new RegExp(
  [
    `\\b(?:unknown|unexpected|unrecogni[sz]ed|no such|has no) ${THING}(?!\\w)`,
    `\\b(?:extra|additional) ${THING} (?:are )?not (?:permitted|allowed)`,
    `\\b${THING} \\S+ (?:should not|does not) exist`,
    `\\b${THING} provided but not defined`,
    "\\b(?:invalid|cannot resolve) (?:keyword|field name)",
  ].join("|"),
  "gi",
);

/** Any object can lack one, also where a bug returned the wrong object. */
const LOOKUP = /^has no (attribute|key)|^propert.* does not exist/i;

const QUOTED = /(?<=["'`])-{0,2}\w[\w-]*(?=\\?["'`=])/g;
const DASHED = /(?<![\w-])--?[a-z][\w-]*/gi;

export function namesRefusedIn(text: string): string[] {
  const lines = text.split("\n");
  const names = lines.flatMap((line, index) =>
    [...line.matchAll(REFUSAL)].filter(([words]) => !LOOKUP.test(words)).flatMap((refusal) => [
      ...line.match(QUOTED) ?? [],
      ...line.match(DASHED) ?? [],
      ...bareName(/^(?:[\w ]*:)? +(\w+)/, line.slice(refusal.index + refusal[0].length)),
      ...bareName(/^\w+ (\w+) \w+ not exist/, refusal[0]),
      // A validator puts each field on a line above its fault.
      ...bareName(/^(?:\w+\.)*(\w+)\s*$/, lines[index - 1] ?? ""),
    ])
  );
  return [...new Set(names)];
}

function bareName(pattern: RegExp, text: string): string[] {
  return pattern.exec(text)?.slice(1) ?? [];
}

export function namesRefusedBy(failure: Failure): string[] {
  return failure.refusedNames ?? namesRefusedIn(failure.message);
}
