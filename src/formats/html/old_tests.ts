// The page's list of the base's tests that the change takes away or alters.
import type { OldTestReport, Report } from "../../model/report.ts";
import { groundsOfOld, isLost, notesOnOld, oldTestsByInterest } from "../old_test_phrases.ts";
import { badge, type Content, type Markup, markup, section } from "./markup.ts";

export function oldTestsSection(report: Report): Content {
  const tests = oldTestsByInterest(report);
  return tests.length > 0 &&
    section(
      "The base's tests",
      "run on the new code",
      markup`<ul class="card rows">${tests.map(oldTestRow)}</ul>`,
    );
}

function oldTestRow(test: OldTestReport): Markup {
  const { name, file, line, status, blocks, expectation } = test;
  const notes = [`${file}:${line}`, ...notesOnOld(test), ...blocks ? ["blocks the gate"] : []];
  return markup`<li>${badge(status, blocks ? "bad" : isLost(test) ? "warn" : "quiet")}<div>
    <div class="title"><code>${name}</code> <small>${notes.join(" · ")}</small></div>
    <p class="reason">${groundsOfOld(test)}</p>${
    expectation && sideBySide(expectation)
  }</div></li>\n`;
}

function sideBySide({ file, before, after }: NonNullable<OldTestReport["expectation"]>): Markup {
  const side = (kind: string, title: string, lines: string[]): Markup =>
    markup`<div class="${kind}"><small>${title}</small><pre><code>${
      lines.join("\n")
    }</code></pre></div>`;
  return markup`<div class="sides">${side("removed", "Before", before)}${
    side("added", `Now, in ${file}`, after)
  }</div>`;
}
