import { assert, assertEquals } from "@std/assert";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { parse } from "../../src/syntax/tree.ts";

const languages = await ECOSYSTEMS.languagesOf(
  ECOSYSTEMS.all.flatMap(({ extensions }) => extensions).map((each) => `a${each}`),
);

for (const language of languages.all.filter(({ dialect }) => dialect)) {
  Deno.test(`the ${language.name} dialect names only node types that its grammars have`, async () => {
    const named = new Set<string>();
    const known = new Set<string>();
    for (const [extension, grammar] of Object.entries(language.grammars)) {
      const { nodes } = language.dialect!(`a${extension}`);
      for (const type of Object.values(nodes).flat()) named.add(type);
      for (const type of (await parse(grammar, "")).tree.language.types) known.add(type);
    }
    assert(named.size > 0);
    assertEquals([...named.difference(known)], []);
  });
}
