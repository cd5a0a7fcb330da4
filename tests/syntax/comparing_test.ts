import { assertEquals } from "@std/assert";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { meaningComparer } from "../../src/syntax/meaning.ts";
import { descendants, parse } from "../../src/syntax/tree.ts";

const functions = Array.from(
  { length: 300 },
  (_, n) => `def f${n}(a):\n    if a:\n        a = "é😀${n}"\n        return a\n`,
);
const LARGE = functions.join("");
const edited = (...edits: [string, string][]) =>
  edits.reduce((text, [from, to]) => text.replace(from, to), LARGE);

Deno.test("a text that is like an earlier one gets the tree that it has alone", async () => {
  const first = await parse("python", LARGE);
  const shape = first.toString();
  const text = edited(
    ["def f0", "import os\ndef f0"],
    ['😀100"\n        return', '😁"\n    return'],
    [functions[200], ""],
  );
  const root = await parse("python", text);
  const definitions = descendants(root, "function_definition");
  assertEquals(definitions.map(({ text }) => `${text}\n`), text.split(/(?=def )/).slice(1));
  assertEquals(definitions.at(-1).startPosition, { row: 1 + 298 * 4, column: 0 });
  for (const each of [0, 100, 101, 200].map((index) => definitions[index])) {
    assertEquals(each.toString(), (await parse("python", each.text)).firstChild.toString());
  }
  assertEquals(first.toString(), shape);
  assertEquals((await parse("python", LARGE)).toString(), shape);
});

Deno.test("large texts mean the same only if all their changes are cosmetic", async () => {
  const compare = meaningComparer("a.py", await ECOSYSTEMS.languagesOf(["a.py"]), ECOSYSTEMS.kinds);
  const comment: [string, string] = ["f7(a):", "f7( a ):  # why"];
  assertEquals(await compare(LARGE, edited(comment)), { isSame: true, parses: [true, true] });
  for (
    const other of [
      edited(comment, ['250"\n        return', '250"\n    return']),
      `${LARGE}f()\n`,
      functions.slice(0, -1).join(""),
    ]
  ) assertEquals(await compare(LARGE, other), { isSame: false, parses: [true, true] });
  assertEquals((await compare(LARGE, edited(["f9(a)", "f9(a"]))).parses, [true, false]);
});
