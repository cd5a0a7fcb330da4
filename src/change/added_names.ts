// Tells a name that the change adds from one that a bug made go missing.
import type { Sources } from "../syntax/sources.ts";
import { field, type Node } from "../syntax/tree.ts";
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
  return uses.filter(({ index }) => isDeclaration(source.root.descendantForIndex(index))).length;
}

const DECLARING_FIELDS = ["name", "left", "key", "alias", "pattern"];

/** The grammars agree well enough on how they mark the place where a name gets its meaning. */
function isDeclaration(node: Node | null): boolean {
  const parent = node?.parent;
  if (!node || !parent || node.type.endsWith("comment")) return false;
  if (/binary|comparison|boolean|call|invocation|keyword_argument/.test(parent.type)) return false;
  if (/import|export|parameter|field_definition/.test(parent.type)) return true;
  if (node.type === "shorthand_property_identifier") return true;
  if (DECLARING_FIELDS.some((name) => field(parent, name)?.id === node.id)) return true;
  // The last word of `self.name = …` or `exports.name = …`, or a quoted key.
  const isLastWord = parent.lastNamedChild?.id === node.id || /string/.test(parent.type);
  return isLastWord && /attribute|member|dotted_name|string/.test(parent.type) &&
    isDeclaration(parent);
}
