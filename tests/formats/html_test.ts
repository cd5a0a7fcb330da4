import { assert, assertEquals, assertNotEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { Ajv } from "ajv";
import { schema } from "mutation-testing-report-schema";
import { writeReportFiles } from "../../src/formats/files.ts";
import { viewerData } from "../../src/formats/html/mutants.ts";
import { renderHtml } from "../../src/formats/html/page.ts";
import { errorReport } from "../../src/model/error_report.ts";
import { Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { CHROMIUM, openInBrowser } from "./browser.ts";
import { ATTACK, CHANGED_LINE, FILE, HOSTILE_REPORT } from "./hostile_report.ts";

Deno.test("the viewer's data fits mutation-testing-report-schema", () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const data = viewerData(HOSTILE_REPORT);
  assert(ajv.validate(schema, data), ajv.errorsText());
  assertEquals(
    data.files[FILE]!.mutants.map(({ status }) => status),
    ["Survived", "NoCoverage", "Killed", "Timeout", "CompileError", "Ignored"],
  );
});

Deno.test("a page without mutants has no script, and an error is shown in full", () => {
  const page = renderHtml(errorReport("check", "Cannot run: no git.\nInstall <git>."));
  assertStringIncludes(page, "Install &#60;git&#62;.");
  assert(!page.includes("<script"));
});

Deno.test("the page says what it leaves out", () => {
  const added = Array.from({ length: 1000 }, (_, row) => `row ${row}`);
  const diff = [{ file: "data.txt", line: 1, endLine: 1000, removed: [], added }];
  const page = renderHtml({ ...HOSTILE_REPORT, diff, sources: {} });
  assertStringIncludes(page, "700 more lines not shown.");
  assertStringIncludes(page, "Not shown: 6 mutants");
});

testWith(CHROMIUM)("the page in a browser with no network", async (context) => {
  await using project = await Project.create();
  const html = join(project.folder, "new folder", "report.html");
  await writeReportFiles(HOSTILE_REPORT, { html });
  await using opened = await openInBrowser(html);
  const { page, incidents } = opened;
  const textsOf = (selector: string) => page.locator(selector).allTextContents();

  await context.step("shows names and failures as text, and what blocks first", async () => {
    assertEquals(await textsOf("header h1"), [ATTACK]);
    const names = await textsOf(".title code:not(.edit)");
    assertEquals(names.slice(1, 3), ["broken", ATTACK]);
    assert((await textsOf(".rows .reason")).includes(`assertion: ${ATTACK}`));
    assertEquals(await textsOf("ins"), ["<=", `"${ATTACK}"`]);
  });

  await context.step("shows each line of the diff once, and marks each hunk", async () => {
    assertEquals(await textsOf(".diff code"), [
      ...["// \\u202eone", "function f(a, b) {", ATTACK, CHANGED_LINE],
      ...["}", "gone();", "g();", "h();"],
    ]);
    assertEquals(await textsOf(".hunk .badge"), ["guarded", "unguarded", "not tried"]);
    assertEquals(await textsOf(".remark"), ["2 survivors"]);
  });

  await context.step("shows the mutants in their source", async () => {
    await page.locator("mte-metrics-table a").last().click();
    await page.locator('mte-file svg[data-mutant-id="no-coverage"]').click();
    await page.locator("mte-file .diff-new").waitFor();
    assertStringIncludes((await textsOf("mte-file .diff-old"))[0]!, CHANGED_LINE.trim());
    assertStringIncludes((await textsOf("mte-file .diff-new"))[0]!, `a < b && "${ATTACK}";`);
    assertEquals(await page.title(), "FAIL · redgreen check");
  });

  await context.step("turns dark with the system, and back with the viewer's switch", async () => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator('mutation-test-report-app[theme="dark"]').waitFor();
    assertNotEquals(await background(), light);
    await page.locator("mte-theme-switch label").click();
    await page.locator('mutation-test-report-app[theme="light"]').waitFor();
    assertEquals(await background(), light);
  });

  assertEquals(await page.locator("img, code b").count(), 0);
  assertEquals(incidents, []);
});
