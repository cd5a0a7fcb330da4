// Words for an error that ended the run.
import { RedgreenError } from "../base/errors.ts";
import { renderJson } from "../formats/files.ts";
import { errorReport } from "../model/error_report.ts";
import type { Arguments } from "./arguments.ts";

export function messageFor(error: unknown): string {
  // A failure while cleaning up wraps the one that came first.
  if (error instanceof SuppressedError) return messageFor(error.suppressed);
  if (error instanceof RedgreenError) return error.message;
  if (!(error instanceof Error)) return String(error);
  if (error instanceof Deno.errors.NotCapable) {
    const path = /".*"/.exec(error.message)?.[0] ?? "a path";
    return `Cannot open ${path}: Deno keeps /dev, /proc, /sys and UNC paths closed. ` +
      "Keep the checkout, REDGREEN_CACHE_DIR and TMPDIR elsewhere.";
  }
  if (/os error \d+/.test(error.message)) {
    return `Cannot go on: ${error.message}. Check the disk's free space and permissions; ` +
      "redgreen clean frees the cache, and REDGREEN_CACHE_DIR moves it.";
  }
  return `Cannot go on, through a bug in redgreen. Please report this:\n${error.stack}`;
}

/** With `--format json` an error is a document too, even one in the arguments themselves. */
export function errorDocument(
  error: unknown,
  message: string,
  { words, settings }: Arguments,
): string {
  const wantsJson = settings.format === "json" ||
    (error instanceof RedgreenError && error.wantsJson);
  return wantsJson
    ? renderJson(errorReport(words[0] === "mutate" ? "mutate" : "check", message))
    : "";
}
