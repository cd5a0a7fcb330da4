// Which parts of a pom.xml are for the tests.
import type { Purpose, SharedSettings } from "../../../syntax/settings.ts";
import { type Element, elementsAt, readPom } from "../build/pom.ts";
import { compareParts, type Part } from "./parts.ts";

const GROUPS =
  /^(project|profiles?|properties|build|dependenc(ies|yManagement)|plugin(s|Management))$/;
const FOR_TESTS = /^(maven-(surefire|failsafe)-plugin|junit-bom)$/;
const TEST_SETTING =
  /^(test(Resources|SourceDirectory)|argLine|groups|excludedGroups|surefire\..*|maven\.compiler\.test\w+)$/;

export const pomSettings: SharedSettings = {
  file: /^pom\.xml$/,
  async compare(base, head) {
    const [before, after] = await Promise.all([base, head].map(partsOfPom));
    return before && after && compareParts(before, after);
  },
};

async function partsOfPom(xml: string): Promise<Part | undefined> {
  const pom = await readPom(xml);
  if (!pom) return undefined;
  const settings = settingsUnder(pom);
  const purposeOfProperty = (element: Element): Purpose => {
    const users = settings.filter((each) => meaningOf(each).includes(`\${${element.name}}`));
    const [only, ...others] = new Set(users.map(purposeOf));
    return only && others.length === 0 ? only : purposeOf(element);
  };
  const partOf = (element: Element, start: number, parent?: Element): Part => {
    const { name, children, end } = element;
    const key = [
      name,
      ...["groupId", "artifactId", "classifier", "id"].map((n) => textAt(element, n)),
    ]
      .join(":");
    if (!GROUPS.test(name)) {
      const purpose = parent?.name === "properties"
        ? purposeOfProperty(element)
        : purposeOf(element);
      const open = xml.slice(start, end);
      return { key, meaning: meaningOf(element), purpose, open, parts: [], close: "" };
    }
    const inside = xml.indexOf(">", element.start) + 1;
    return {
      key,
      meaning: "",
      open: xml.slice(start, inside),
      parts: children.map((child, at) => partOf(child, children[at - 1]?.end ?? inside, element)),
      close: xml.slice(children.at(-1)?.end ?? inside, parent ? end : undefined),
    };
  };
  return { ...partOf(pom, 0), key: "" };
}

function settingsUnder(element: Element): Element[] {
  return GROUPS.test(element.name) ? element.children.flatMap(settingsUnder) : [element];
}

function purposeOf(element: Element): Purpose {
  const isForTests = TEST_SETTING.test(element.name) || textAt(element, "scope") === "test" ||
    FOR_TESTS.test(textAt(element, "artifactId"));
  if (isForTests) return "tests";
  if (/^(version|description|url|scm|developers|licenses)$/.test(element.name)) return "metadata";
  return element.name === "dependency" ? "dependencies" : "product";
}

function textAt(element: Element, name: string): string {
  return elementsAt(element, name)[0]?.text ?? "";
}

function meaningOf({ name, text, children }: Element): string {
  return `${name}(${text}${children.map(meaningOf).join("")})`;
}
