// The settings for tests that stand in package.json, deno.json and Vite's configuration.
import { extname } from "@std/path";
import { fingerprint } from "../../syntax/fingerprint.ts";
import {
  changedKeys,
  type Keys,
  type Purpose,
  purposeOf,
  type SharedSettings,
} from "../../syntax/settings.ts";
import { childrenOf, contains, descendants, field, type Node, parse } from "../../syntax/tree.ts";
import { objectIn } from "./package_json.ts";
import { type Binding, bindingsOf } from "./syntax/bindings.ts";
import { GRAMMARS } from "./syntax/grammars.ts";
import { keyOf } from "./syntax/literals.ts";
import { namesUsed } from "./syntax/names.ts";

const PACKAGE_KEYS: Keys = {
  tests: /^(jest|mocha|ava|scripts\.(pre|post)?test)\b/,
  tools: /^(devDependencies|eslintConfig|prettier|lint-staged|nyc|c8|scripts\.(lint|format|cover))/,
  dependencies:
    /^((peer|optional)Dependencies|dependencies|overrides|resolutions|packageManager)\b/,
  metadata:
    /^(version|description|keywords|author|contributors|license|homepage|repository|bugs|funding)(\.|$)/,
};

export const packageSettings: SharedSettings = jsonSettings(/^package\.json$/, PACKAGE_KEYS);
export const denoSettings: SharedSettings = jsonSettings(/^deno\.jsonc?$/, {
  tests: /^(test|tasks\.test)\b/,
  tools: /^(fmt|lint|bench|tasks\.(fmt|lint))\b/,
  metadata: /^(version|license)$/,
});

function jsonSettings(file: RegExp, keys: Keys): SharedSettings {
  return {
    file,
    async compare(base, head) {
      const { applyEdits, modify, parse } = await import("jsonc-parser");
      const [before, after] = [parse(base), parse(head)];
      if (!before || !after) return undefined;
      const changed = Map.groupBy(changedKeys(before, after), (key) => purposeOf(key, keys));
      const indent = /^[ \t]+/m.exec(base)?.[0] ?? "  ";
      const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
      let text = base;
      for (const key of changed.get("tests") ?? []) {
        const value = key.reduce((table, name) => table?.[name], after);
        text = applyEdits(text, modify(text, key, value, { formattingOptions }));
      }
      return { purposes: new Set(changed.keys()), withTestSettings: text };
    },

    // `require` is also a condition of `exports`, and `--import` may start the product.
    async testsPartOf(text) {
      const settings = objectIn((await import("jsonc-parser")).parse(text));
      const scripts = Object.entries(objectIn(settings.scripts ?? settings.tasks))
        .filter((script) => /test|spec|mocha|jest|jasmine|\bava\b/.test(script.join(" ")));
      const own = Object.entries(settings).filter(([key]) => purposeOf([key], keys) === "tests");
      return JSON.stringify(Object.fromEntries([...scripts, ...own]), null, 2);
    },
  };
}

export const viteSettings: SharedSettings = {
  file: /^vite\.config\.[cm]?[jt]s$/,
  async compare(base, head, path) {
    const grammar = GRAMMARS[extname(path)]!;
    const before = configIn(await parse(grammar, base || "export default {};"));
    const after = configIn(await parse(grammar, head));
    if (!before || !after) return undefined;
    const differs = (nodesOf: (config: Config) => Node[]): boolean =>
      fingerprint(nodesOf(before), {}) !== fingerprint(nodesOf(after), {});
    const purposes = new Set<Purpose>();
    if (differs(({ test }) => withDeclarations(test))) purposes.add("tests");
    // What a new file gives the product, such as a plug-in, the tests cannot load without either.
    if (!base && after.test.length > 0) return { purposes, withTestSettings: head };
    if (differs(({ rest }) => withDeclarations(rest))) purposes.add("product");
    return {
      purposes,
      withTestSettings: purposes.has("product") ? merged(base, before, after) : head,
    };
  },
};

interface Config {
  object: Node;
  /** Its member `test`, if it has one, and the others. */
  test: Node[];
  rest: Node[];
}

/** The outermost object that has a member `test`, or else the one that is exported. */
function configIn(root: Node): Config | undefined {
  const isTest = (member: Node): boolean =>
    keyOf(member) === "test" && field(member, "value")?.type !== "regex";
  const objects = descendants(root, "object");
  const exported = childrenOf(root).findLast((node) =>
    /^export default|^module\.exports/.test(node.text)
  );
  const object = objects.find((each) => childrenOf(each).some(isTest)) ??
    objects.find((each) => exported && contains(exported, each));
  if (!object || root.hasError) return undefined;
  const members = childrenOf(object);
  return { object, test: members.filter(isTest), rest: members.filter((each) => !isTest(each)) };
}

/** The top-level bindings that some code uses, directly or through each other. */
function bindingsUsedBy(nodes: Node[]): Binding[] {
  const all = childrenOf(nodes[0]?.tree.rootNode).flatMap((node) => bindingsOf(node, "") ?? [])
    .filter((binding) => !binding.nodes.some((node) => contains(node, nodes[0]!)));
  const used = new Set<Binding>();
  const pending = [...nodes];
  for (const node of pending) {
    const names = namesUsed(node);
    for (const binding of all) {
      if (used.has(binding) || !binding.names.some((name) => names.includes(name))) continue;
      used.add(binding);
      pending.push(...binding.nodes);
    }
  }
  return all.filter((binding) => used.has(binding));
}

function withDeclarations(nodes: Node[]): Node[] {
  return [...nodes, ...bindingsUsedBy(nodes).flatMap((binding) => binding.nodes)];
}

/** The base, with the head's `test` and whatever that uses which the base does not declare. */
function merged(base: string, before: Config, after: Config): string {
  const known = childrenOf(before.object.tree.rootNode).flatMap((node) =>
    bindingsOf(node, "") ?? []
  )
    .flatMap(({ names }) => names);
  const added = bindingsUsedBy(after.test).filter(({ names }) => !known.includes(names[0]!));
  const [old, text] = [before.test[0], after.test[0]?.text ?? "test: {}"];
  const start = before.object.startIndex + 1;
  return added.map(statementFor).join("") +
    (old
      ? base.slice(0, old.startIndex) + text + base.slice(old.endIndex)
      : `${base.slice(0, start)}\n  ${text},${base.slice(start)}`);
}

function statementFor({ nodes: [node, source] }: Binding): string {
  if (node!.type === "variable_declarator") return `const ${node!.text};\n`;
  if (!source) return `${node!.text}\n`;
  const names = node!.type === "identifier" || node!.type === "namespace_import"
    ? node!.text
    : `{ ${node!.text} }`;
  return `import ${names} from ${source.text};\n`;
}
