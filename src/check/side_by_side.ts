// Under `--jobs`, the red run starts beside the green one. It counts only if they did not clash.
import type { Change } from "../change/change.ts";
import { fixIn, withoutFix } from "../change/without_fix.ts";
import type { Order, Run } from "../engine/bench.ts";
import type { Benches } from "../engine/benches.ts";
import { limitAfter } from "../engine/context.ts";
import { faultIn, isNoticed, reactionsAfter } from "../engine/reaction.ts";
import type { Outcomes } from "../engine/recovery.ts";

/** Returns the green outcomes, and the first red run where that can be trusted. */
export async function runSideBySide(
  benches: Benches,
  change: Change,
  order: Order,
  runGreen: () => Promise<Outcomes>,
): Promise<{ green: Outcomes; red?: Run }> {
  const stop = new AbortController();
  const variant = await withoutFix(change, fixIn(change));
  const red = await benches.named("red");
  // Whatever goes wrong with it will show again in the run that takes its place.
  const early = red.run(variant, { ...order, signal: stop.signal }).catch(() => undefined);
  const started = performance.now();
  const green = await runGreen().catch(async (error) => {
    stop.abort();
    await early;
    throw error;
  });
  const { results } = green.runs[0]!;
  const isClean = faultIn(results) === undefined;
  const timer = setTimeout(
    () => stop.abort(),
    isClean ? limitAfter(benches.context, performance.now() - started) : 0,
  );
  const run = await early.finally(() => clearTimeout(timer));
  if (!isClean) return { green: await runGreen() };
  if (!run || run.results.ended) return { green };
  const reaction = reactionsAfter(results)(run.results);
  const mayBeClash = await benches.clashTest();
  return isNoticed(reaction) && mayBeClash(reaction) ? { green } : { green, red: run };
}
