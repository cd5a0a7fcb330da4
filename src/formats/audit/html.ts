// An audit as one page: the totals, a chart over time, and a row for each commit that opens its report.
import type { AuditHead, AuditRow, CommitKind } from "../../model/audit.ts";
import { type AuditSource, REQUIRES, summaryOf } from "../../model/audit_totals.ts";
import { diffSection } from "../html/diff.ts";
import { frameOf } from "../html/frame.ts";
import { type Markup, markup, section } from "../html/markup.ts";
import { survivorsSection } from "../html/mutants.ts";
import { oldTestsSection } from "../html/old_tests.ts";
import { verdictsSection } from "../html/verdicts.ts";
import { shortId } from "../phrases.ts";
import { chartOf } from "./chart.ts";
import { headlineOf, KIND_WORDS, kindsIn, notesOnAudit, notesOnRow } from "./phrases.ts";

import style from "./audit.css" with { type: "text" };
import filter from "./filter.js" with { type: "text" };

export async function* auditHtml({ head, summaries, rows }: AuditSource): AsyncIterable<string> {
  const [start, end] = frameOf(`redgreen audit of ${head.range}`, [filter], style);
  const kinds = Object.entries(head.totals.kinds).filter(([, amount]) => amount > 0);
  yield markup`${start}${header(head)}<main>
${
    summaries.length > 0 &&
    section("Over time", "commits by kind; the grey ones changed no code", chartOf(summaries))
  }
<h2>Commits <small>oldest first</small></h2>
<form class="filters">
<input type="search" name="words" placeholder="Filter by subject, commit or test" aria-label="Filter by words">
<select name="kind" aria-label="Filter by kind"><option value="">Every commit</option>
${kinds.map(([kind, amount]) => markup`<option value="${kind}">${kind} (${amount})</option>`)}
${
    REQUIRES.map((gate) =>
      markup`<option value="stopped-${gate}">stopped by ${gate} (${
        head.totals.stoppedBy[gate]
      })</option>`
    )
  }
<option value="silences">silences an old test</option></select>
<output name="shown" class="muted"></output></form>
<div class="card commits">`.html;
  for await (const row of rows()) yield commitRow(row).html;
  yield markup`</div></main><footer>${head.tool.name} ${head.tool.version}</footer>\n${end}`.html;
}

function header(head: AuditHead): Markup {
  const { totals, range } = head;
  const figure = ([kind, amount]: [CommitKind, number]): Markup =>
    markup`<div class="card kind-${kind}"><b>${amount}</b> ${kindBadge(kind)}<br><small>${
      KIND_WORDS[kind]
    }</small></div>`;
  return markup`<header>
<p class="brand"><b><span>red</span><span>green</span></b> audit <small>${range}</small></p>
<div class="card outcome quiet"><h1>${headlineOf(totals)}</h1>
${notesOnAudit(head).map((note) => markup`<p>${note}</p>`)}</div>
<div class="figures">${kindsIn(totals).map(figure)}</div>
</header>`;
}

function kindBadge(kind: CommitKind): Markup {
  return markup`<span class="badge kind-${kind}">${kind}</span>`;
}

function commitRow(row: AuditRow): Markup {
  const { commit, subject, date, kind, stoppedBy, report } = row;
  const summary = summaryOf(row);
  const tags = [
    kind,
    ...stoppedBy.map((gate) => `stopped-${gate}`),
    ...summary.silenced.length > 0 ? ["silences"] : [],
  ];
  return markup`<details data-tags="${tags.join(" ")}"><summary>${kindBadge(kind)}
<span class="subject">${subject} <small>${notesOnRow(summary).join(" · ")}</small></span>
<small><code>${shortId(commit)}</code> ${date.slice(0, 10)}</small></summary>
<div class="report"><p><b>${report.summary}</b></p>
${
    report.error && report.error.message !== report.summary &&
    markup`<pre class="reason">${report.error.message}</pre>`
  }
${report.warnings.map((warning) => markup`<p class="muted">${warning}</p>`)}
${[verdictsSection, oldTestsSection, survivorsSection, diffSection].map((part) => part(report))}
${
    report.reproduce && markup`<p class="muted"><code>${report.reproduce}</code></p>`
  }</div></details>\n`;
}
