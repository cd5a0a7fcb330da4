/** The candidates that look most like a mistyped word, best first. */
export async function nearest(word: string, candidates: string[], most: number): Promise<string[]> {
  const { distance } = await import("fastest-levenshtein");
  const score = (candidate: string): number =>
    distance(word.toLowerCase(), candidate.toLowerCase()) - (candidate.includes(word) ? 1000 : 0);
  return [...new Set(candidates)].toSorted((a, b) => score(a) - score(b)).slice(0, most);
}
