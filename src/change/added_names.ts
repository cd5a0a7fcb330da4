// Tells a name that the change adds from one that a bug made go missing.
import { namesRefusedBy } from "../model/refusals.ts";
import type { Failure } from "../model/results.ts";
import type { NamePlaces } from "../syntax/language.ts";
import type { Sources } from "../syntax/sources.ts";
import { field, isComment, type Node } from "../syntax/tree.ts";
import type { Change } from "./change.ts";

/** Whether a failure in a test file says only that it uses a name which the change adds. */
export async function lacksAddedName(
  change: Change,
  testFile: string,
  failure: Failure,
): Promise<boolean> {
  if (failure.missingName !== undefined && await addsName(change, failure.missingName)) return true;
  for (const name of namesRefusedBy(failure)) {
    if (await addsInput(change, name) && await isGivenByTests(change, testFile, name)) return true;
  }
  return false;
}

/** A field, keyword or option. `--dry-run` may be declared as `dry_run`, `dryRun` or `DryRun`. */
async function addsInput(change: Change, name: string): Promise<boolean> {
  const bare = name.replace(/^-+/, "");
  const camel = bare.replace(/[-_](\w)/g, (_, letter) => letter.toUpperCase());
  const pascal = camel.replace(/^\w/, (letter) => letter.toUpperCase());
  for (const spelling of new Set([bare, bare.replaceAll("-", "_"), camel, pascal])) {
    if (await declaresMore(change, spelling, isDeclaration)) return true;
  }
  // An option is as often declared by a string in a call.
  return name !== bare && await declaresMore(change, bare, isInString);
}

/** Otherwise the old code came up with the name itself, and that is its bug. */
async function isGivenByTests(change: Change, testFile: string, name: string): Promise<boolean> {
  const support = change.files.filter(({ role }) => role === "test").map(({ path }) => path);
  for (const path of [testFile, ...support]) {
    if (wordPattern(name).test(await change.head.text(path) ?? "")) return true;
  }
  return false;
}

/** Whether the fix declares, exports or creates a module of this name where the base did not. */
async function addsName(change: Change, name: string): Promise<boolean> {
  const isModule = change.files.some(({ holdsFix, status, head, path }) =>
    holdsFix && status !== "modified" && head && path.split(/[/.]/).includes(name)
  );
  return isModule || await declaresMore(change, name, isDeclaration);
}

type Declares = (node: Node | null, places: NamePlaces) => boolean;

async function declaresMore(change: Change, name: string, declares: Declares): Promise<boolean> {
  const timesIn = async (sources: Sources, path: string): Promise<number> => {
    const uses = [...(await sources.files.text(path) ?? "").matchAll(wordPattern(name))];
    const source = uses.length > 0 ? await sources.get(path) : undefined;
    if (!source) return uses.length;
    return uses.filter(({ index }) =>
      declares(source.root.descendantForIndex(index), source.language.namePlaces)
    ).length;
  };
  for (const file of change.files.filter(({ holdsFix }) => holdsFix)) {
    const now = await timesIn(change.sources.head, file.path);
    if (now > 0 && now > await timesIn(change.sources.base, file.basePath)) return true;
  }
  return false;
}

function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`, "g");
}

function isInString(node: Node | null): boolean {
  return node?.type.includes("string") ?? false;
}

const DECLARING_FIELDS = ["name", "left", "key", "alias", "pattern"];

/** The grammars agree well enough on how they mark the place where a name gets its meaning. */
function isDeclaration(node: Node | null, places: NamePlaces): boolean {
  const parent = node?.parent;
  if (!node || !parent || isComment(node)) return false;
  if (places.using.test(parent.type)) return false;
  if (places.declaring.test(parent.type)) return true;
  if (DECLARING_FIELDS.some((name) => field(parent, name)?.id === node.id)) return true;
  const isQuoted = parent.type.includes("string");
  const isLastName = parent.lastNamedChild?.id === node.id && !!places.qualified?.test(parent.type);
  return (isQuoted || isLastName) && isDeclaration(parent, places);
}
