// `--shard K/N`: a fixed share of the work, with no word between the machines.

export function readShard(shard: string): { index: number; total: number } {
  const [index = 1, total = 1] = shard.split("/").map(Number);
  return { index, total };
}

/** Deals the items out like cards: neighbours cost about the same, so the shares do too. */
export function shareOf<Item>(
  items: Item[],
  shard: string | undefined,
  direction: "first first" | "last first" = "first first",
): Item[] {
  if (shard === undefined) return items;
  const { index, total } = readShard(shard);
  const seat = direction === "first first" ? index - 1 : total - index;
  return items.filter((_, position) => position % total === seat);
}
