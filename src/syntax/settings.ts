// Files that hold the settings of the tests beside those of the product.

/**
 * Who a setting is for. `tools` are linters, and what only developers install. `metadata` is what
 * a package says of itself, such as its version.
 */
export type Purpose = "tests" | "tools" | "dependencies" | "metadata" | "product";

export interface SharedSettings {
  /** For the file's name. */
  file: RegExp;
  /** Undefined where a side cannot be read. `base` is empty for a new file. */
  compare(base: string, head: string, path: string): Promise<SettingsChange | undefined>;
  /** What it says of the tests, where the product's settings use the same words. */
  testsPartOf?(text: string): Promise<string>;
}

export interface SettingsChange {
  purposes: Set<Purpose>;
  /** The base's text, with the head's settings for the tests. */
  withTestSettings: string;
}

/** Patterns for a setting's keys, joined by dots. Any other is the product's. */
export type Keys = Partial<Record<Exclude<Purpose, "product">, RegExp>>;

/** The keys that lead to each value in which two documents differ. */
export function changedKeys(base: unknown, head: unknown, above: string[] = []): string[][] {
  if (JSON.stringify(base) === JSON.stringify(head)) return [];
  const [before, after] = [base ?? {}, head ?? {}];
  if (!isTable(before) || !isTable(after)) return [above];
  return Object.keys({ ...before, ...after })
    .flatMap((key) => changedKeys(before[key], after[key], [...above, key]));
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && !Array.isArray(value) && !(value instanceof Date);
}

export function purposeOf(key: string[], keys: Keys): Purpose {
  return (["tests", "tools", "dependencies", "metadata"] as const)
    .find((purpose) => keys[purpose]?.test(key.join("."))) ?? "product";
}

export function tomlSettings(file: RegExp, keys: Keys): SharedSettings {
  return {
    file,
    async compare(base, head) {
      const { parse, TomlError } = await import("smol-toml");
      try {
        const changed = changedKeys(parse(base), parse(head));
        const withTestSettings = withSections(base, head, keys);
        parse(withTestSettings);
        return { purposes: new Set(changed.map((key) => purposeOf(key, keys))), withTestSettings };
      } catch (error) {
        if (!(error instanceof TomlError)) throw error;
      }
    },
  };
}

export function iniSettings(file: RegExp, keys: Keys): SharedSettings {
  return {
    file,
    compare(base, head) {
      const [before, after] = [base, head].map((text) =>
        Object.fromEntries(sectionsIn(text).map(({ name, text }) => [name, text.trim()]))
      );
      const purposes = new Set(changedKeys(before, after).map((key) => purposeOf(key, keys)));
      return Promise.resolve({ purposes, withTestSettings: withSections(base, head, keys) });
    },
  };
}

/** Each keeps its text, so that a hunk of the rest still shows the lines that the author wrote. */
function sectionsIn(text: string): { name: string; text: string }[] {
  return text.split(/^(?=\[)/m).map((text) => ({
    name: /^\[+\s*([^\]]*)/.exec(text)?.[1]?.trim() ?? "",
    text,
  }));
}

/** A section for the tests goes after the one that it follows at the head. */
function withSections(base: string, head: string, keys: Keys): string {
  const isForTests = (name: string): boolean => purposeOf([name], keys) === "tests";
  const sections = sectionsIn(base).filter(({ name }) => !isForTests(name));
  let place = 0;
  for (const section of sectionsIn(head)) {
    if (isForTests(section.name)) {
      sections.splice(Math.max(place++, Number(sections[0]?.name === "")), 0, section);
    } else place = sections.findLastIndex(({ name }) => name === section.name) + 1 || place;
  }
  return sections.map(({ text }) => text === "" || text.endsWith("\n") ? text : `${text}\n`).join(
    "",
  );
}
