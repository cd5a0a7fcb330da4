// The report as one HTML page that needs nothing else, not even a network.
import { count } from "../../base/words.ts";
import type { Outcome, Report } from "../../model/report.ts";
import { isDetected, percent } from "../../model/score.ts";
import { commitsOf, environmentOf, OUTCOME_WORDS } from "../phrases.ts";
import { survivorsIn } from "../survivors.ts";
import { diffSection } from "./diff.ts";
import { frameOf } from "./frame.ts";
import { badge, type Content, type Markup, markup, type Tone } from "./markup.ts";
import { hasViewer, survivorsSection, viewerSection } from "./mutants.ts";
import { oldTestsSection } from "./old_tests.ts";
import { verdictsSection } from "./verdicts.ts";
import library from "mutation-testing-elements/dist/mutation-test-elements.js" with {
  type: "text",
};
import viewer from "./viewer.js" with { type: "text" };

const TONES: Record<Outcome, Tone> = {
  "pass": "good",
  "fail": "bad",
  "error": "bad",
  "no-tests": "warn",
  "nothing": "quiet",
};

export function renderHtml(report: Report): string {
  const scripts = hasViewer(report) ? [library, viewer] : [];
  const [start, end] = frameOf(
    `${OUTCOME_WORDS[report.outcome]} · redgreen ${report.command}`,
    scripts,
  );
  const sections = [verdictsSection, oldTestsSection, survivorsSection, diffSection, viewerSection];
  return markup`${start}${header(report)}
<main>
${sections.map((part) => part(report))}
</main>
${footer(report)}
${end}`.html;
}

function header(report: Report): Markup {
  const { outcome, command, change, summary, advice, error, warnings } = report;
  return markup`<header>
<p class="brand"><b><span>red</span><span>green</span></b> ${command}
${change && markup`<small>${change.description} · ${commitsOf(change)}</small>`}</p>
<div class="card outcome ${TONES[outcome]}">
${badge(OUTCOME_WORDS[outcome], TONES[outcome])}
<h1>${summary}</h1>
${error && error.message !== summary && markup`<pre class="reason">${error.message}</pre>`}
${advice && markup`<p>${advice}</p>`}
${warnings.map((warning) => markup`<p class="warning">${warning}</p>`)}
</div>
<div class="figures">${figures(report)}</div>
</header>`;
}

function figures(report: Report): Content {
  const { tests, hunks, mutation } = report;
  const judged = tests.filter(({ role, verdict }) =>
    role === "changed" || role === "selected" || verdict === "caught"
  );
  const caught = judged.filter(({ verdict }) => verdict === "caught").length;
  const guarded = hunks.filter(({ status }) => status === "guarded").length;
  const detected = mutation?.mutants.filter(isDetected).length ?? 0;
  const tried = detected + survivorsIn(report).length;
  return [
    figure(caught, judged.length, (all) => `of ${count(all, "test")} failed without the change`),
    figure(guarded, hunks.length, (all) => `of ${count(all, "hunk")} guarded`),
    figure(
      detected,
      tried,
      (all) => `of ${count(all, "mutant")} noticed: ${percent(mutation!.score!)}`,
    ),
  ];
}

function figure(part: number, all: number, label: (all: number) => string): Content {
  return all > 0 && markup`<div class="card"><b>${part}</b> ${label(all)}
<div class="bar"><span style="width: ${100 * part / all}%"></span></div></div>`;
}

function footer(report: Report): Markup {
  const { reproduce, environment, tool } = report;
  return markup`<footer>
${reproduce && markup`<p>To make this report again: <code>${reproduce}</code></p>`}
<p>${tool.name} ${tool.version} on ${environmentOf(environment)}.
${hasViewer(report) && "The viewer is mutation-testing-elements, under the Apache License 2.0."}</p>
</footer>`;
}
