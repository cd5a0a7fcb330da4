// A bar for each stretch of the history, divided by what its commits' tests show.
import { count } from "../../base/words.ts";
import type { CommitKind } from "../../model/audit.ts";
import type { RowSummary } from "../../model/audit_totals.ts";
import { type Markup, markup } from "../html/markup.ts";
import { KIND_WORDS } from "./phrases.ts";

const MOST_BARS = 20;

export function chartOf(rows: RowSummary[]): Markup {
  const size = Math.ceil(rows.length / MOST_BARS);
  const stretches = [...Map.groupBy(rows, (_, index) => Math.floor(index / size)).values()];
  const dayOf = ({ date }: RowSummary): string => date.slice(0, 10);
  const bars = stretches.map((stretch) => {
    const parts = (Object.keys(KIND_WORDS) as CommitKind[])
      .map((kind) => ({ kind, amount: stretch.filter((row) => row.kind === kind).length }))
      .filter(({ amount }) => amount > 0);
    const title = `${dayOf(stretch[0]!)} to ${dayOf(stretch.at(-1)!)}: ${
      parts.map(({ kind, amount }) => `${amount} ${kind}`).join(", ")
    }`;
    return markup`<div role="img" aria-label="${title}" title="${title}">${
      parts.map(({ kind, amount }) =>
        markup`<span class="kind-${kind}" style="height: ${100 * amount / size}%"></span>`
      )
    }</div>`;
  });
  return markup`<div class="card chart"><div class="bars">${bars}</div>
<p class="axis"><small>${dayOf(rows[0]!)}</small><small>${
    count(size, "commit")
  } a bar</small><small>${dayOf(rows.at(-1)!)}</small></p></div>`;
}
