// Runs what the manual tells its readers to copy.
import { DELIMITER, join } from "@std/path";
import { commandLine } from "../../src/base/shell.ts";
import { finish, type Finished, PERMISSIONS, type Project, ROOT } from "../support/project.ts";
import { writeProgram } from "./source_copy.ts";

/** The code blocks of one language on a page. */
export function blocksOf(page: string, language: string): string[] {
  const text = Deno.readTextFileSync(join(ROOT, page));
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"));
  return [...blocks].map(([, block]) => block);
}

/** Runs a script in the checkout, with `redgreen` on PATH. */
export async function runScript(
  project: Project,
  script: string,
  env: Record<string, string> = {},
): Promise<Finished> {
  const bin = join(project.folder, "bin");
  const start = [Deno.execPath(), "run", "-q", ...PERMISSIONS, join(ROOT, "main.ts")];
  await writeProgram(join(bin, "redgreen"), `#!/bin/sh\nexec ${commandLine(start)} "$@"\n`);
  const PATH = [bin, Deno.env.get("PATH")].join(DELIMITER);
  const REDGREEN_CACHE_DIR = join(project.folder, "cache");
  return finish(
    project.spawn(["sh", "-ec", script], { env: { PATH, REDGREEN_CACHE_DIR, ...env } }),
  );
}
