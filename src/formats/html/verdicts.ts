// The page's list of tests, each with its verdict and how it failed.
import { count } from "../../base/words.ts";
import type { CaseReport, Report, TestReport, Verdict } from "../../model/report.ts";
import { casesToList, groundsOf, notesOn, splitByInterest } from "../phrases.ts";
import { badge, type Content, type Markup, markup, section, type Tone } from "./markup.ts";

const TONES: Record<Verdict, Tone> = {
  "caught": "good",
  "needs-build": "warn",
  "not-caught": "warn",
  "did-not-run": "quiet",
  "fails-with-fix": "bad",
  "unstable": "bad",
};

export function verdictsSection({ tests }: Report): Content {
  const { listed, rest } = splitByInterest(tests);
  const blockingFirst = listed.toSorted((a, b) => Number(b.blocks) - Number(a.blocks));
  return tests.length > 0 && section(
    "Tests",
    "run with the fix, and without it",
    markup`<ul class="card rows">${blockingFirst.map(testRow)}${
      rest && markup`<li class="muted">${rest}</li>`
    }</ul>`,
  );
}

function testRow(test: TestReport): Markup {
  const { name, file, line, verdict, blocks } = test;
  const cases = casesToList(test);
  const notes = [file && `${file}:${line}`, ...notesOn(test), blocks && "blocks the gate"];
  const caseList = markup`<details><summary>${count(cases.length, "case")}</summary>
    <ul class="rows">${cases.map(caseRow)}</ul></details>`;
  return markup`<li>${badge(verdict, blocks ? "bad" : TONES[verdict])}<div>
    <div class="title"><code>${name}</code> <small>${
    notes.filter(Boolean).join(" · ")
  }</small></div>
    <p class="reason">${groundsOf(test)}</p>${cases.length > 0 && caseList}</div></li>\n`;
}

function caseRow(one: CaseReport): Markup {
  return markup`<li>${badge(one.verdict, TONES[one.verdict])}<div><code>${one.name}</code>
    <p class="reason">${groundsOf(one)}</p></div></li>\n`;
}
