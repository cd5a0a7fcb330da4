// Refuses shards that are not all the parts of one run.
import { RedgreenError } from "../base/errors.ts";
import { someOf } from "../base/words.ts";

export interface NamedShard {
  /** Where it was read from. */
  name: string;
  index: number;
  total: number;
}

/** How two shards could differ, and what shows that they do. */
export type Aspect<Shard> = [string, (shard: Shard) => unknown];

/** `shards` are in order. */
export function requireOneRun<Shard extends NamedShard>(
  shards: Shard[],
  aspects: Aspect<Shard>[],
): void {
  const [first] = shards;
  if (!first) throw new RedgreenError("Cannot merge nothing: name the JSON report of each shard.");
  const counting: Aspect<Shard> = ["count a different number of shards", ({ total }) => total];
  for (const [difference, aspect] of [...aspects, counting]) {
    const other = shards.find((shard) => aspect(shard) !== aspect(first));
    if (!other) continue;
    throw new RedgreenError(
      `Cannot merge ${first.name} and ${other.name}: they ${difference}. ` +
        "Run every shard with the same command, on the same commit.",
    );
  }
  const repeated = shards.find(({ index }, position) => shards[position - 1]?.index === index);
  if (repeated) {
    throw new RedgreenError(
      `Cannot merge shard ${repeated.index}/${first.total} twice (${repeated.name}). Give each once.`,
    );
  }
  const missing = Array.from({ length: first.total }, (_, position) => position + 1)
    .filter((wanted) => !shards.some(({ index }) => index === wanted));
  if (missing.length > 0) {
    const names = someOf(missing.map((index) => `${index}/${first.total}`), 8);
    throw new RedgreenError(
      `Cannot merge: shard ${names} is missing. Give the report of every shard.`,
    );
  }
}
