import { resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { openRepository } from "../git/repository.ts";
import type { Settings } from "../model/options.ts";

// What a command is given.

export interface Invocation {
  operands: string[];
  settings: Settings;
  signal: AbortSignal;
  /** What was wrong with the arguments. Only a command that must not fail is given it. */
  mistake?: unknown;
}

/** The settings of a command that takes one range. */
export function withRange({ operands, settings }: Invocation): Settings {
  const [range, extra] = operands;
  if (extra === undefined) return range === undefined ? settings : { ...settings, range };
  throw new RedgreenError(
    `Cannot use both "${range}" and "${extra}": name one change, as in ${range}..${extra}. ` +
      "Test files go after --test.",
  );
}

/** Before it was a command, the bare word named the ref of that name. Where there is one, it still may. */
export async function namesRef(
  word: string,
  { operands, settings, mistake }: Invocation,
): Promise<boolean> {
  if (operands.length > 0 || mistake) return false;
  const repository = await openRepository(resolve(settings.repo ?? ".")).catch(() => undefined);
  return (await repository?.git.attempt(["rev-parse", "--verify", "--quiet", `${word}^{commit}`]))
    ?.code === 0;
}
