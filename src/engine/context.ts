// What every stage of a run may read, and none can change.
import { type Progress, SILENT } from "../base/progress.ts";
import type { Options } from "../model/options.ts";
import type { Ecosystems } from "./ecosystems.ts";

/** How the caller follows and stops a run. */
export interface Controls {
  progress?: Progress;
  signal?: AbortSignal;
  /** The least time that tests get before they count as hanging. By default, 10 seconds. */
  leastLimitMs?: number;
}

export interface Context extends Readonly<Required<Controls>> {
  readonly options: Readonly<Options>;
  readonly ecosystems: Ecosystems;
}

export function contextOf(
  { options, ecosystems }: Pick<Context, "options" | "ecosystems">,
  { progress = SILENT, signal = new AbortController().signal, leastLimitMs = 10_000 }: Controls =
    {},
): Context {
  return { options, ecosystems, progress, signal, leastLimitMs };
}

/** When a variant counts as hanging. The floor allows for a cold start after a warm baseline. */
export function limitAfter({ leastLimitMs }: Context, baselineMs: number): number {
  return leastLimitMs + 5 * baselineMs;
}
