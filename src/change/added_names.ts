// Tells a name that the change adds from one that a bug made go missing.
import type { NamePlaces } from "../syntax/language.ts";
import type { Sources } from "../syntax/sources.ts";
import { field, isComment, type Node } from "../syntax/tree.ts";
import type { Change } from "./change.ts";

/** Whether the fix declares, exports or creates a module of this name where the base did not. */
export async function addsName(change: Change, name: string): Promise<boolean> {
  for (const file of change.files.filter(({ holdsFix }) => holdsFix)) {
    if (file.status !== "modified" && file.head && file.path.split(/[/.]/).includes(name)) {
      return true;
    }
    const now = await timesDeclared(change.sources.head, file.path, name);
    if (now > 0 && now > await timesDeclared(change.sources.base, file.basePath, name)) return true;
  }
  return false;
}

async function timesDeclared(sources: Sources, path: string, name: string): Promise<number> {
  const word = new RegExp(`(?<![\\w$])${RegExp.escape(name)}(?![\\w$])`, "g");
  const uses = [...(await sources.files.text(path) ?? "").matchAll(word)];
  const source = uses.length > 0 ? await sources.get(path) : undefined;
  if (!source) return uses.length;
  return uses.filter(({ index }) =>
    isDeclaration(source.root.descendantForIndex(index), source.language.namePlaces)
  ).length;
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
