import { assertEquals } from "@std/assert";
import { dirname, fromFileUrl, join, relative } from "@std/path";
import { descendants, field, parse } from "../src/syntax/tree.ts";

const SOURCE = fromFileUrl(new URL("../src", import.meta.url));

/** From the top down. A part imports only from the lines below its own. */
const LAYERS = [
  ["action"],
  ["cli", "api.ts"],
  ["commands"],
  ["ecosystems"],
  ["formats"],
  ["check", "old_tests", "hunks", "mutate"],
  ["change"],
  ["engine"],
  ["workspace"],
  ["syntax"],
  ["git"],
  ["model"],
  ["base"],
];
const ENTRY_POINTS = ["action", "cli", "api.ts"];

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(join(SOURCE, folder))].flatMap(({ name, isDirectory }) => {
    const path = folder ? `${folder}/${name}` : name;
    return isDirectory ? filesIn(path) : /\.(ts|[cm]?js)$/.test(name) ? [path] : [];
  });
}

/** Static, dynamic and type-only imports alike. */
async function importsOf(file: string): Promise<string[]> {
  const root = await parse("typescript", Deno.readTextFileSync(join(SOURCE, file)));
  const stated = descendants(root, ["import_statement", "export_statement"])
    .map((statement) => field(statement, "source"));
  const called = descendants(root, "call_expression")
    .filter((call) => field(call, "function")?.text === "import")
    .map((call) => field(call, "arguments")?.firstNamedChild);
  return [...stated, ...called].map((node) => node?.text.slice(1, -1) ?? "")
    .filter((specifier) => specifier.startsWith("."))
    .map((specifier) => relative(SOURCE, join(SOURCE, dirname(file), specifier)))
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.startsWith(".."));
}

const IMPORTS = new Map<string, string[]>();
for (const file of filesIn("")) IMPORTS.set(file, await importsOf(file));

const partOf = (file: string) => file.split("/")[0];
const depthOf = (file: string) => LAYERS.findIndex((parts) => parts.includes(partOf(file)));

function importsThat(isWrong: (from: string, to: string) => boolean): string[] {
  return [...IMPORTS].flatMap(([from, all]) =>
    all.filter((to) => isWrong(from, to)).map((to) => `${from} -> ${to}`)
  );
}

Deno.test("every part of the source has its layer", () => {
  assertEquals(new Set([...IMPORTS.keys()].map(partOf)), new Set(LAYERS.flat()));
});

Deno.test("imports point down the layers", () => {
  assertEquals(
    importsThat((from, to) => partOf(from) !== partOf(to) && depthOf(to) <= depthOf(from)),
    [],
  );
});

Deno.test("no ecosystem imports another, and only entry points read their list", () => {
  const mayImport = (from: string, to: string) =>
    to === "ecosystems/all.ts"
      ? ENTRY_POINTS.includes(partOf(from))
      : from === "ecosystems/all.ts" || from.startsWith(`ecosystems/${to.split("/")[1]}/`);
  assertEquals(importsThat((from, to) => partOf(to) === "ecosystems" && !mayImport(from, to)), []);
});

Deno.test("no file imports itself by way of others", () => {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) {
      circles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    } else if (!done.has(file)) {
      for (const next of IMPORTS.get(file) ?? []) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of IMPORTS.keys()) visit(file, []);
  assertEquals(circles, []);
});
