// Renders a report in each format, and writes the files that the options ask for.
import { dirname } from "@std/path";
import { RedgreenError, systemCause } from "../base/errors.ts";
import { exists, followed } from "../base/folders.ts";
import { print, printAside } from "../base/streams.ts";
import type { Settings } from "../model/options.ts";
import type { Report } from "../model/report.ts";

export function renderJson(report: unknown): string {
  return `${JSON.stringify(report, null, 2)}\n`;
}

const RENDERERS = {
  json: renderJson,
  markdown: async (report) => (await import("./markdown.ts")).renderMarkdown(report),
  html: async (report) => (await import("./html/page.ts")).renderHtml(report),
  sarif: async (report) => renderJson((await import("./sarif.ts")).sarifOf(report)),
} satisfies Partial<Record<keyof Settings, (report: Report) => string | Promise<string>>>;

function filesIn(settings: Settings): [keyof typeof RENDERERS, string][] {
  return (Object.keys(RENDERERS) as (keyof typeof RENDERERS)[])
    .flatMap((format) => settings[format] === undefined ? [] : [[format, settings[format]]]);
}

/** Deno does not let these be opened, and a file that the shell appends to must not be emptied. */
const OWN_STREAMS = new Map([
  ["/dev/stdout", print],
  ["/dev/fd/1", print],
  ["/dev/stderr", printAside],
  ["/dev/fd/2", printAside],
]);

/** Refuses a path that cannot take a report before the tests run, not after. */
export async function checkReportFiles(settings: Settings): Promise<void> {
  for (const [format, path] of filesIn(settings)) {
    if (isStream(path)) continue;
    const info = await Deno.stat(path).catch((error) => {
      if (!(error instanceof Deno.errors.NotFound)) throw cannotWrite(format, path, error);
    });
    if (info?.isDirectory) throw cannotWrite(format, path, new Error("it is a folder"));
  }
}

/** Proves that a file can be written. A pipe is left alone: its reader would take that for all. */
export async function emptyFile(option: string, path: string): Promise<void> {
  if (!isStream(path)) await writePieces(option, path, []);
}

function isStream(path: string): boolean {
  const info = followed(path);
  return OWN_STREAMS.has(path) || (!!info && !info.isFile && !info.isDirectory);
}

/** Streams come last: after a failure all are written again, and a pipe takes only one report. */
export async function writeReportFiles(report: Report, settings: Settings): Promise<void> {
  const rank = (path: string): number => Number(isStream(path));
  for (const [format, path] of filesIn(settings).sort(([, a], [, b]) => rank(a) - rank(b))) {
    await writePieces(format, path, [await RENDERERS[format](report)]);
  }
}

/** `option` is the one that named the file. */
export async function writePieces(
  option: string,
  path: string,
  pieces: AsyncIterable<string> | Iterable<string>,
): Promise<void> {
  const toOwnStream = OWN_STREAMS.get(path);
  if (toOwnStream) {
    for await (const piece of pieces) toOwnStream(piece);
    return;
  }
  try {
    if (!exists(path)) await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, ReadableStream.from(pieces));
  } catch (error) {
    // A pipe's reader has seen enough, as `head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw cannotWrite(option, path, error as Error);
  }
}

function cannotWrite(option: string, path: string, error: Error): Error {
  const cause = error instanceof Deno.errors.NotCapable
    ? "Deno keeps that place closed"
    : systemCause(error.message);
  return new RedgreenError(`Cannot write ${path}: ${cause}. Give --${option} another file.`);
}
