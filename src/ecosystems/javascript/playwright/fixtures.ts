// Tells Playwright's tests by where their `test` comes from.
import { extname } from "@std/path";
import type { Files } from "../../../git/tree.ts";
import { parse } from "../../../syntax/tree.ts";
import { isScript, namesAny } from "../detection.ts";
import { GRAMMARS } from "../syntax/grammars.ts";
import { importsIn } from "../syntax/imports.ts";
import { textOf } from "../syntax/literals.ts";
import { resolveRelative, specifiersIn } from "../syntax/modules.ts";

export const MODULES: string[] = ["@playwright/test", "playwright/test"];

/** Whether a file imports `test` from a module that gets it from Playwright, at any remove. */
export async function takesTestFromProject(file: string, files: Files): Promise<boolean> {
  const seen = new Set([file]);
  for (const path of seen) {
    if (await namesAny(path, files, MODULES)) return true;
    const root = await parse(GRAMMARS[extname(path)]!, await files.text(path) ?? "");
    const specifiers = path === file
      ? importsIn(root).filter(({ local }) => /^(test|it)$/.test(local)).map(({ specifier }) =>
        specifier
      )
      : specifiersIn(root).map(textOf);
    for (const specifier of specifiers) {
      const provider = resolveRelative(path, specifier, files);
      // Behind an alias, only its place tells.
      if (!provider && path === file) {
        return /e2e|playwright/.test(file) && /^[@~#]\/|fixture/.test(specifier);
      }
      if (provider && isScript(provider)) seen.add(provider);
    }
  }
  return false;
}
