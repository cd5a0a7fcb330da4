// Reads a pom.xml.

export interface Element {
  name: string;
  text: string;
  children: Element[];
  /** Where it stands in the file, with its tags. */
  start: number;
  end: number;
}

/** The root element. Undefined where the text is not well-formed. */
export async function readPom(xml: string): Promise<Element | undefined> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const open: Element[] = [{ name: "", text: "", children: [], start: 0, end: xml.length }];
  let isWellFormed = true;
  // Maven also knows HTML's entities, which people use in their names.
  parser.on("error", ({ message }) => isWellFormed &&= message.includes("undefined entity"));
  parser.on("opentag", ({ name }) => {
    const start = xml.lastIndexOf("<", parser.position - 1);
    const element = { name, text: "", children: [], start, end: start };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => open.pop()!.end = parser.position);
  for (const kind of ["text", "cdata"] as const) {
    parser.on(kind, (text) => open.at(-1)!.text += text.trim());
  }
  parser.write(xml).close();
  return isWellFormed ? open[0]!.children[0] : undefined;
}

/** The elements that these names lead to. */
export function elementsAt(element: Element | undefined, ...names: string[]): Element[] {
  return names.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((each) => each.name === name)),
    element ? [element] : [],
  );
}
