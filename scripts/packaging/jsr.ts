// `deno task jsr DIR`: writes the package to publish. JSR's server refuses text imports, though
// `deno publish --dry-run` does not, so each such file becomes a module that exports its text.
import { dirname, fromFileUrl, join, resolve } from "@std/path";
import { relative } from "@std/path/posix";
import manifest from "../../deno.json" with { type: "json" };
import { ifMissing } from "../../src/base/errors.ts";
import { exists } from "../../src/base/folders.ts";
import { folderOf, pathWithin } from "../../src/base/paths.ts";
import { type Splice, spliced } from "../../src/syntax/splice.ts";
import { childrenOf, descendants, field, type Node, parse } from "../../src/syntax/tree.ts";
import { ROOT } from "../tools.ts";
import { fail } from "./build.ts";

/** What `deno info` says of a module. */
interface Module {
  kind: string;
  local?: string;
  dependencies?: { specifier: string; assertionType?: string }[];
}

async function emptyTarget(): Promise<string> {
  if (Deno.args.length !== 1) fail("Cannot write the package: name one folder, as in: dist/jsr");
  const folder = resolve(Deno.env.get("INIT_CWD") ?? ".", Deno.args[0]!);
  const entries = await Array.fromAsync(Deno.readDir(folder)).catch(ifMissing);
  if (entries?.length) fail(`Cannot write the package to ${folder}: it is not empty. Remove it.`);
  return folder;
}

/** Those that the entry point reaches, by their paths. */
async function ownModules(): Promise<Map<string, Module>> {
  const args = ["info", "--json", "main.ts"];
  const info = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" })
    .output();
  if (!info.success) fail("Cannot list the modules: see Deno's message above.");
  const { modules }: { modules: Module[] } = JSON.parse(new TextDecoder().decode(info.stdout));
  return new Map(modules.flatMap((module) => {
    const path = module.kind === "esm" && module.local && pathWithin(ROOT, module.local);
    return path && (path === "main.ts" || path.startsWith("src/")) ? [[path, module]] : [];
  }));
}

async function write(path: string, text: string): Promise<void> {
  await Deno.mkdir(dirname(join(target, path)), { recursive: true });
  await Deno.writeTextFile(join(target, path), text);
}

const readOwn = (path: string): Promise<string> => Deno.readTextFile(join(ROOT, path));

/** Returns the new module's path. A file of another package comes with that package's licence. */
async function writeTextModule(importer: string, specifier: string): Promise<string> {
  const isOwn = specifier.startsWith(".");
  const file = isOwn ? join(ROOT, importer, "..", specifier) : installed(specifier);
  const path = `${isOwn ? pathWithin(ROOT, file) : `embedded/${specifier}`}.text.ts`;
  const text = JSON.stringify(await Deno.readTextFile(file));
  await write(path, `const text: string = ${text};\nexport default text;\n`);
  if (!isOwn) await write(`embedded/${packageOf(specifier)}/LICENSE`, await licenceOf(file));
  return path;
}

const installed = (specifier: string): string => fromFileUrl(import.meta.resolve(specifier));

async function licenceOf(path: string): Promise<string> {
  const folder = dirname(path);
  const text = await Deno.readTextFile(join(folder, "LICENSE")).catch(ifMissing);
  if (text !== undefined) return text;
  if (exists(join(folder, "package.json"))) fail(`Cannot embed a file of ${folder}: no LICENSE.`);
  return licenceOf(folder);
}

function packageOf(specifier: string): string {
  return specifier.split("/").slice(0, specifier.startsWith("@") ? 2 : 1).join("/");
}

async function withoutTextImports(path: string, specifiers: string[]): Promise<string> {
  const text = await readOwn(path);
  const imports = descendants(await parse("typescript", text), "import_statement");
  const sourceOf = (node: Node): string | undefined => childrenOf(field(node, "source"))[0]?.text;
  const splices: Splice[] = [];
  for (const specifier of specifiers) {
    const [statement, ...others] = imports.filter((each) => sourceOf(each) === specifier);
    if (!statement || others.length > 0) {
      fail(`Cannot package ${path}: import ${specifier} in one import statement.`);
    }
    const module = relative(`/${folderOf(path)}`, `/${await writeTextModule(path, specifier)}`);
    splices.push({
      start: field(statement, "source")!.startIndex,
      end: statement.endIndex,
      text: `"${module.startsWith("../") ? "" : "./"}${module}";`,
    });
  }
  return spliced(text, splices);
}

const target = await emptyTarget();
const used = new Set<string>();
for (const [path, { dependencies = [] }] of await ownModules()) {
  const texts: string[] = [];
  for (const { specifier, assertionType } of dependencies) {
    if (assertionType === "text") texts.push(specifier);
    else used.add(packageOf(specifier));
  }
  await write(path, await withoutTextImports(path, texts));
}
for (const path of ["LICENSE", "README.md"]) await write(path, await readOwn(path));

const { name, version, license, exports } = manifest;
const imports = Object.fromEntries(
  Object.entries(manifest.imports).filter(([name]) => used.has(name.replace(/^@types\//, ""))),
);
const config = { name, version, license, exports, imports, nodeModulesDir: "none", lock: false };
await write("deno.json", `${JSON.stringify(config, null, 2)}\n`);
console.log(`Wrote ${name} ${version} to ${target}. Run deno publish there.`);
