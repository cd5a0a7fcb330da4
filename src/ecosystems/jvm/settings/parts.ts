// Compares two versions of a build file, whose settings for the tests lie anywhere in a tree.
import type { Purpose, SettingsChange } from "../../../syntax/settings.ts";

/** Its text is `open`, its parts and `close`, with the white space and comments before each. */
export interface Part {
  /** Finds it again among its siblings in another version. */
  key: string;
  /** What it says apart from its parts, without layout and comments. */
  meaning: string;
  /** Undefined where that is up to its parts. */
  purpose?: Purpose;
  open: string;
  parts: Part[];
  close: string;
}

export function compareParts(base: Part, head: Part): SettingsChange {
  const [before, after] = [base, head].map((part) => new Map(settingsIn(part, "")));
  const purposes = new Set(
    [...before!, ...after!].filter(([setting]) => !before!.has(setting) || !after!.has(setting))
      .map(([, purpose]) => purpose),
  );
  const isAllForTests = [...purposes].every((purpose) => purpose === "tests");
  return { purposes, withTestSettings: textOf(isAllForTests ? head : withTestsOf(head, base)) };
}

function settingsIn(part: Part, above: string): [string, Purpose][] {
  const path = `${above}\0${part.key}`;
  if (part.purpose) return [[`${path}\0${part.meaning}`, part.purpose]];
  return part.parts.flatMap((inner) => settingsIn(inner, path));
}

function textOf({ open, parts, close }: Part): string {
  return open + parts.map(textOf).join("") + close;
}

/** A part for the tests goes after the one that it follows at the head. */
function withTestsOf(head: Part, base: Part): Part {
  const isForTests = ({ key, purpose }: Part, other: Part): boolean =>
    purpose === "tests" &&
    other.parts.every((each) => each.key !== key || each.purpose === "tests");
  const parts = base.parts.filter((part) => !isForTests(part, head));
  let place = 0;
  for (const part of head.parts) {
    const index = parts.findIndex(({ key }, at) =>
      key === part.key && (at >= place || part.purpose)
    );
    if (isForTests(part, base)) parts.splice(place++, 0, part);
    else if (index !== -1) {
      if (!part.purpose) parts[index] = withTestsOf(part, parts[index]!);
      place = index + 1;
    } else if (!part.purpose) {
      const added = withTestsOf(part, { ...part, parts: [] });
      if (added.parts.length > 0) parts.splice(place++, 0, added);
    } else if (parts[place] && !head.parts.some(({ key }) => key === parts[place]!.key)) {
      // The head has edited that one.
      place++;
    }
  }
  // An empty element may have no place for parts.
  return { ...base.parts.length > 0 ? base : head, parts };
}
