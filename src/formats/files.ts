// Renders a report in each format, and writes the files that the options ask for.
import { dirname } from "@std/path";
import { RedgreenError, systemCause } from "../base/errors.ts";
import type { Settings } from "../model/options.ts";
import type { Report } from "../model/report.ts";
import { renderMarkdown } from "./markdown.ts";

export function renderJson(report: unknown): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

const RENDERERS = {
  json: renderJson,
  markdown: renderMarkdown,
  html: async (report) => (await import("./html/page.ts")).renderHtml(report),
  sarif: async (report) => renderJson((await import("./sarif.ts")).sarifOf(report)),
} satisfies Partial<Record<keyof Settings, (report: Report) => string | Promise<string>>>;

function filesIn(settings: Settings): [keyof typeof RENDERERS, string][] {
  return (Object.keys(RENDERERS) as (keyof typeof RENDERERS)[])
    .flatMap((format) => settings[format] === undefined ? [] : [[format, settings[format]]]);
}

/** Refuses a path that cannot take a report before the tests run, not after. */
export async function checkReportFiles(settings: Settings): Promise<void> {
  for (const [format, path] of filesIn(settings)) {
    const info = await Deno.stat(path).catch((error) => {
      if (!(error instanceof Deno.errors.NotFound)) throw cannotWrite(format, path, error.message);
    });
    if (info?.isDirectory) throw cannotWrite(format, path, "it is a folder");
  }
}

export async function writeReportFiles(report: Report, settings: Settings): Promise<void> {
  for (const [format, path] of filesIn(settings)) {
    await writePieces(format, path, [await RENDERERS[format](report)]);
  }
}

/** `option` is the one that named the file. */
export async function writePieces(
  option: string,
  path: string,
  pieces: AsyncIterable<string> | Iterable<string>,
): Promise<void> {
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, ReadableStream.from(pieces));
  } catch (error) {
    throw cannotWrite(option, path, (error as Error).message);
  }
}

function cannotWrite(format: string, path: string, cause: string): Error {
  const plain = systemCause(cause);
  return new RedgreenError(`Cannot write ${path}: ${plain}. Give --${format} another file.`);
}
