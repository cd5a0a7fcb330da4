import { RedgreenError } from "../base/errors.ts";
import type { Settings } from "../model/options.ts";

// What a command is given.

export interface Invocation {
  operands: string[];
  settings: Settings;
  signal: AbortSignal;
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
