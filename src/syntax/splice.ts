/** Replaces a stretch of a text. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Offsets are those of the original text. A splice that lies within another is left out. */
export function spliced(text: string, splices: Splice[]): string {
  const isInsertion = ({ start, end }: Splice): number => Number(start === end);
  const inOrder = splices.toSorted((a, b) =>
    a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end
  );
  let result = "";
  let done = 0;
  for (const splice of inOrder) {
    if (splice.start < done) continue;
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** The stretch of a text from `from` to `to`, after splices that lie within it. */
export function splicedPart(text: string, from: number, to: number, splices: Splice[]): string {
  return spliced(
    text.slice(from, to),
    splices.map((each) => ({ ...each, start: each.start - from, end: each.end - from })),
  );
}
