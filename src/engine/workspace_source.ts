// Reads a test file as the workspace has it, which may be the base's version, or a pruned one.
import { join } from "@std/path";
import { ifMissing } from "../base/errors.ts";
import type { Language, Source } from "../syntax/language.ts";
import { parseSource } from "../syntax/sources.ts";
import type { Job } from "./runner.ts";

export async function sourceIn(
  { head, workspace }: Job,
  language: Language,
  path: string,
): Promise<Source | undefined> {
  const text = await Deno.readTextFile(join(workspace.root, path)).catch(ifMissing);
  return parseSource(language, text ?? "", { path, files: head, allTestCode: true });
}
