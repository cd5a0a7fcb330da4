// Tells Playwright's tests by where their `test` comes from.
import { extname } from "@std/path";
import type { Detection } from "../../../engine/runner.ts";
import type { Files } from "../../../git/tree.ts";
import { type Node, parse } from "../../../syntax/tree.ts";
import { isScript, namesAny } from "../detection.ts";
import { GRAMMARS } from "../syntax/grammars.ts";
import { importsIn } from "../syntax/imports.ts";
import { textOf } from "../syntax/literals.ts";
import { resolveRelative, specifiersIn } from "../syntax/modules.ts";

export const MODULES: string[] = ["@playwright/test", "playwright/test"];

/**
 * 3 if a file imports `test` from a module that gets it from Playwright, at any remove. 1 if it
 * imports one whose source is unclear.
 */
export async function confidenceIn(file: string, files: Files): Promise<Detection["confidence"]> {
  const rootOf = async (path: string): Promise<Node> =>
    parse(GRAMMARS[extname(path)]!, await files.text(path) ?? "");
  const specifier = importsIn(await rootOf(file)).find(({ local }) => /^(test|it)$/.test(local))
    ?.specifier;
  if (specifier === undefined) return 0;
  const first = resolveRelative(file, specifier, files);
  // Behind an alias or in another package, only its place tells.
  if (first === undefined) return /e2e|playwright/.test(`${file} ${specifier}`) ? 3 : 1;
  const providers = new Set([first].filter(isScript));
  for (const path of providers) {
    if (await namesAny(path, files, MODULES)) return 3;
    const next = specifiersIn(await rootOf(path)).flatMap((node) =>
      resolveRelative(path, textOf(node), files) ?? []
    );
    for (const each of next.filter(isScript)) providers.add(each);
  }
  return 1;
}
