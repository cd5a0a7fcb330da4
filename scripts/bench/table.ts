// The benchmark's figures as a Markdown table.
import type { Figure } from "./part.ts";

export const TABLE_HEAD = "| Work | Against | Ours | Theirs | Ratio |\n" +
  "| --- | --- | --: | --: | --- |";

export function rowOf(figure: Figure): string {
  const { work, against, ours, theirs, unit, asSpeedUp } = figure;
  const amount = (value: number): string =>
    unit ? `${Math.round(value)} ${unit}` : `${value.toFixed(value < 1 ? 3 : 2)} s`;
  const ratio = asSpeedUp
    ? `${(theirs / ours).toFixed(1)}× faster`
    : `${(ours / theirs).toFixed(2)}×`;
  return `| ${[work, against, amount(ours), amount(theirs), ratio].join(" | ")} |`;
}
