// Builds test binaries, and reads the compiler's messages.
import { dirname, join, resolve } from "@std/path";
import { fileNameOf, folderOf, isUnder, pathWithin } from "../../../base/paths.ts";
import type { Exit } from "../../../base/process.ts";
import { lastLines } from "../../../base/words.ts";
import { type Job, pathsOf } from "../../../engine/runner.ts";
import type { Problem } from "../../../model/results.ts";
import type { Binary, CommandLine } from "./command_line.ts";

interface Span {
  file_name: string;
  line_start: number;
  column_start: number;
  is_primary: boolean;
  expansion: { span: Span } | null;
}

interface Message {
  reason?: string;
  manifest_path?: string;
  target?: { src_path: string };
  profile?: { test: boolean };
  message?: {
    level: string;
    message: string;
    rendered: string | null;
    code: { code: string } | null;
    spans: Span[];
  };
}

export type CompileError = Omit<Problem, "blocks">;

export interface Built {
  exit: Exit;
  /** Empty only if the build succeeded. */
  errors: CompileError[];
  /** The root files of the test binaries that are ready, even if others failed. */
  ready: Set<string>;
  /** What a doctest build lists. */
  listed: string[];
  /** A changed package that was compiled from the user's checkout. */
  foreignCode?: string;
}

/** `workspace` is the folder that the compiler's paths start from. */
export async function build(
  job: Job,
  commandLine: CommandLine,
  binaries: Binary[],
  workspace: string,
): Promise<Built> {
  const built: Omit<Built, "exit"> = { errors: [], ready: new Set(), listed: [] };
  const onLine = (line: string): void => {
    const { reason, message, target, profile, manifest_path } = messageIn(line);
    if (reason === undefined) built.listed.push(...listedIn(line));
    if (message?.level.startsWith("error") && !/^aborting due to/.test(message.message)) {
      built.errors.push(errorIn(message, job.workspace.root, workspace));
      job.launcher.print(message.rendered?.trimEnd() ?? message.message);
    }
    if (reason !== "compiler-artifact" || !target || !manifest_path) return;
    if (profile?.test) built.ready.add(pathWithin(job.workspace.root, target.src_path) ?? "");
    if (holdsFixInCheckout(job, manifest_path)) built.foreignCode = dirname(manifest_path);
  };
  const cwd = join(job.workspace.root, binaries[0]!.owner.folder);
  const exit = await job.launcher.build({
    argv: commandLine.build(binaries),
    cwd,
    onLine,
    quiet: true,
  });
  if (exit.code === 0) return { ...built, exit, errors: [] };
  if (built.errors.length > 0) return { ...built, exit };
  job.launcher.print(lastLines(exit.stderr, 30));
  return { ...built, exit, errors: [{ message: cargoError(exit) }] };
}

/** The name on a line of `--list`, if it has one. */
export function listedIn(line: string): string[] {
  return /^(.+): (?:test|bench|benchmark)$/.exec(line)?.slice(1) ?? [];
}

function messageIn(line: string): Message {
  try {
    return line.startsWith("{") ? JSON.parse(line) : {};
  } catch {
    // A procedural macro may print anything.
    return {};
  }
}

function errorIn(
  { code, message, spans }: NonNullable<Message["message"]>,
  root: string,
  workspace: string,
): CompileError {
  let span = spans.find(({ is_primary }) => is_primary);
  // An error inside a macro is the business of the code that called it.
  while (span?.expansion) span = span.expansion.span;
  const file = span && pathWithin(root, resolve(root, workspace, span.file_name));
  return {
    message: code ? `${code.code}: ${message}` : message,
    at: span && file ? { file, line: span.line_start, column: span.column_start } : undefined,
  };
}

/** Cargo's own error, with its deepest cause. */
function cargoError({ stderr, code }: Exit): string {
  const lines = lastLines(stderr, 200).split("\n");
  const error = lines.find((line) => line.startsWith("error"))?.replace(/^error: /, "");
  const causes = lines.lastIndexOf("Caused by:");
  const cause = causes === -1 ? "" : `: ${lines[causes + 1]?.trim()}`;
  return error ? error + cause : lines.at(-1) || `cargo exited with status ${code}`;
}

/** An absolute path in a manifest, a `[patch]` or Cargo's settings can lead back there. */
function holdsFixInCheckout({ checkout, fix, head }: Job, manifest: string): boolean {
  const path = pathWithin(checkout, manifest);
  return path !== undefined && fileNameOf(path) === "Cargo.toml" && head.has(path) &&
    pathsOf(fix).some((file) => isUnder(folderOf(path), file));
}
