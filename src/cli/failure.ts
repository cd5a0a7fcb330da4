// Words for an error that ended the run.
import { RedgreenError } from "../base/errors.ts";
import { errorReport } from "../commands/report.ts";
import { renderJson } from "../formats/files.ts";

export function messageFor(error: unknown): string {
  // A failure while cleaning up wraps the one that came first.
  if (error instanceof SuppressedError) return messageFor(error.suppressed);
  if (error instanceof RedgreenError) return error.message;
  if (!(error instanceof Error)) return String(error);
  if (/os error \d+/.test(error.message)) {
    return `Cannot go on: ${error.message}. Check the disk's free space and permissions; ` +
      "redgreen clean frees the cache, and REDGREEN_CACHE_DIR moves it.";
  }
  return `Cannot go on, through a bug in redgreen. Please report this:\n${error.stack}`;
}

/** With `--format json` an error is a document too, even one in the arguments themselves. */
export function errorDocument(error: unknown, message: string, args: string[]): string {
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const isAsked = /(^|\0)--format[=\0]json(\0|$)/.test(own.join("\0"));
  if (!isAsked && !(error instanceof RedgreenError && error.wantsJson)) return "";
  return renderJson(errorReport(own.includes("mutate") ? "mutate" : "check", message));
}
