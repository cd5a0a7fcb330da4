// The errors that end a run on purpose. Anything else is a bug in redgreen.

/** The check cannot be made. The message names the cause and the remedy. */
export class RedgreenError extends Error {
  override name = "RedgreenError";
  /** redgreen.json asked for JSON, so that this error is to be a document too. */
  wantsJson = false;
}

/** The tests cannot be started on the head, so that the set-up is at fault. */
export class StartFailure extends RedgreenError {
  /** `said` is the end of what the program printed. */
  constructor(readonly summary: string, readonly remedy: string, readonly said: string = "") {
    super(`${summary}. ${remedy}${said && `\n${said}`}`);
  }
}

/** A signal asked us to stop. */
export class Interrupted extends Error {
  override name = "Interrupted";

  constructor(readonly exitCode: number) {
    super("Interrupted.");
  }
}

/** For `.catch`: a missing file gives undefined, and any other failure stays one. */
export function ifMissing(error: unknown): undefined {
  if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
  throw error;
}

/** What the system said, without its error number and the call that failed. */
export function systemCause(message: string): string {
  return message.replace(/ \(os error.*/s, "").toLowerCase();
}
