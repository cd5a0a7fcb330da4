// One file under judgement, and which of its tests a reported name means.
import type { TestDefinition } from "../../syntax/language.ts";
import { baseNameOf, mentions } from "./file_finder.ts";
import { type CaseNames, classWords } from "./style.ts";
import type { Files } from "../../git/tree.ts";
import type { XmlCase } from "./xml.ts";

export interface Naming {
  name: string;
  test: string;
  /** The tests that it can be from. More than one are namesakes. */
  definitions: TestDefinition[];
}

/** Where the part of a name that tells its row may start. */
const ROW_START = /\[|\(|\/| \[| with data set /g;

export class TestFile {
  readonly #byName: Map<string, TestDefinition[]>;
  readonly #byWords: Map<string, TestDefinition[]>;
  readonly #patterns: [RegExp, TestDefinition][];

  /** `definitions` is undefined for a language that we cannot parse. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly definitions: TestDefinition[] | undefined,
    readonly style: CaseNames,
  ) {
    this.#byName = Map.groupBy(definitions ?? [], ({ name }) => spaced(name));
    this.#byWords = Map.groupBy(
      style.joinsByMarks ? definitions ?? [] : [],
      ({ name }) => wordsOf(name),
    );
    this.#patterns = (definitions ?? []).filter(({ pattern }) => pattern)
      .toSorted((a, b) => Number(a.generates ?? false) - Number(b.generates ?? false))
      .map((each) => [new RegExp(each.pattern!.replaceAll(" › ", "(?: › | > | )"), "s"), each]);
  }

  classesOf({ classname }: XmlCase): string[] {
    return this.style.classesOf?.(classname, baseNameOf(this.path)) ?? [];
  }

  /** For a case that names no file. Its package must fit, or its class at least be mentioned. */
  async couldHold({ classname }: XmlCase, files: Files): Promise<boolean> {
    const { path, style } = this;
    if (style.isInPackage) return await style.isInPackage(classname, path, files);
    if (!style.classesOf) return true;
    const [outermost] = classWords(classname.split(".").at(-1)!);
    return !outermost || mentions(await files.text(path) ?? "", outermost);
  }

  /** By the name that a test has in the source. */
  named(found: XmlCase, classes = this.classesOf(found)): Naming | undefined {
    for (const spelling of spellingsOf(found, classes)) {
      const ends = [...spelling.matchAll(ROW_START)].map(({ index }) => index).toReversed();
      for (const end of [spelling.length, ...ends]) {
        const definitions = this.#byName.get(spaced(spelling.slice(0, end))) ??
          this.#byWords.get(wordsOf(spelling.slice(0, end)));
        const test = definitions?.[0]?.name;
        // A title in prose has no rows: "adds (twice)" is no case of "adds".
        if (!test || (end < spelling.length && this.style.hasTitles)) continue;
        const own = this.style.keepsNames ? spelling.slice(0, end) : test;
        return { name: own + withoutSignature(spelling.slice(end)), test: own, definitions };
      }
    }
  }

  /** By the pattern of a name that is made at run time. */
  fitting(found: XmlCase): Naming | undefined {
    const classes = this.classesOf(found);
    for (const [pattern, definition] of this.#patterns) {
      const name = spellingsOf(found, classes).find((each) => pattern.test(each));
      if (name === undefined) continue;
      const underRealName = this.named(found, definition.name.split("::").slice(0, -1));
      if (underRealName?.definitions.includes(definition)) return underRealName;
      const own = definition.generates ? this.unparsed(found) : { name, test: definition.name };
      return { ...own, definitions: [definition] };
    }
  }

  /** From the XML alone. */
  unparsed(found: XmlCase): Naming {
    const classes = this.classesOf(found);
    const own = methodOf(found);
    const [, method = own, row = ""] = /^([\w$]+)((?:\[|\(| with data set ).*)$/s.exec(own) ?? [];
    const test = [...classes, method].join("::");
    return { name: test + withoutSignature(row), test, definitions: [] };
  }

  mentionsTest(found: XmlCase): boolean {
    return mentions(this.text, this.unparsed(found).test.split("::").at(-1)!.replace(/\(\)$/, ""));
  }
}

/** The ways in which tools spread a test's full name over their attributes. */
function spellingsOf(found: XmlCase, classes: string[]): string[] {
  const { name, classname, suites } = found;
  if (classes.length > 0) return [[...classes, methodOf(found)].join("::")];
  const groups = suites.map((suite) => suite.name);
  const nested = groups.map((_, start) => [...groups.slice(start), name].join(" › "));
  return [name, ...nested, ...classname === name ? [] : [`${classname} › ${name}`]]
    .toSorted((a, b) => b.length - a.length);
}

/** Some tools repeat the class in the name. */
function methodOf({ name, classname }: XmlCase): string {
  const prefix = [classname, classname.split(".").at(-1)].find((each) =>
    name.startsWith(`${each}.`)
  );
  return prefix ? name.slice(prefix.length + 1) : name;
}

function spaced(name: string): string {
  return name.replace(/::| [›>] /g, " ");
}

function wordsOf(name: string): string {
  return spaced(name).replace(/ ?[.#]/g, " ");
}

/** `(int, int)[2]` is row 2, and `()` is none. */
function withoutSignature(row: string): string {
  return row.replace(/^\([A-Za-z_$][\w$[\], ]*\) ?(?=\[)|^\(\)$/, "");
}
