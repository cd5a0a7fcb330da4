// The reports in fixtures/junit-dialects were written by the real tools, and then shortened.
import { assert, assertEquals, assertRejects } from "@std/assert";
import { join } from "@std/path";
import { ECOSYSTEMS } from "../../../src/ecosystems/all.ts";
import { buildErrorsIn } from "../../../src/ecosystems/command/build_errors.ts";
import { casesOf } from "../../../src/engine/junit/cases.ts";
import { FileFinder } from "../../../src/engine/junit/file_finder.ts";
import { TestFile } from "../../../src/engine/junit/test_file.ts";
import { MalformedXml, readCases } from "../../../src/engine/junit/xml.ts";
import { definitionsIn } from "../../../src/syntax/sources.ts";
import { ROOT } from "../../support/project.ts";
import { parseFile } from "../../support/stages.ts";
import * as fc from "fast-check";

const STYLES = await ECOSYSTEMS.junitStyles();

const FIXTURE = join(ROOT, "fixtures", "junit-dialects");
const JAVA = "java/src/test/java/shop/PriceTest.java";

const textsIn = (folder, prefix = "") =>
  [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory
      ? textsIn(join(folder, name), `${prefix}${name}/`)
      : [[prefix + name, Deno.readTextFileSync(join(folder, name))]]
  );
const PROJECT = Object.fromEntries(textsIn(join(FIXTURE, "project")));
const REPORTS = Object.fromEntries(textsIn(join(FIXTURE, "reports")));

const utf8 = (text) => new TextEncoder().encode(text);
const read = (...chunks) => readCases(ReadableStream.from(chunks));

/** `reports` are the names of fixtures, or XML. Gives a line for each case and problem. */
async function outline(reports, paths, texts = PROJECT) {
  const files = {
    paths: Object.keys(texts),
    has: (path) => path in texts,
    text: (path) => Promise.resolve(texts[path]),
  };
  const targets = await Promise.all(paths.map(async (path) => {
    const source = await parseFile(texts[path], { path, files, allTestCode: true });
    return new TestFile(
      path,
      texts[path],
      source && definitionsIn(source),
      STYLES.of(path),
    );
  }));
  const reported = [];
  for (const [index, xml] of reports.entries()) {
    const cases = await read(utf8(REPORTS[`${xml}.xml`] ?? xml));
    reported.push(...cases.map((found) => ({ ...found, report: `${index}.xml` })));
  }
  const finder = new FileFinder("/project", files, paths, ECOSYSTEMS.kinds, STYLES);
  const { cases, problems } = await casesOf(reported, targets, finder, files);
  return [
    ...cases.map(({ name, status, failure }) =>
      [name, status === "failed" ? failure.kind : status, failure?.missingName].join(" ").trim()
    ),
    ...problems.map(({ blocks, message }) => `${blocks} blocked: ${message}`),
  ];
}

const suite = (...cases) => `<testsuite name="s">${cases.join("")}</testsuite>`;
const testcase = (classname, name, inner = "") =>
  `<testcase classname="${classname}" name="${name}">${inner}</testcase>`;

const DIALECTS = {
  pytest: [["pytest"], ["tests/test_shop.py"], [
    ...["test_old passed", "test_asserts assertion", "TestEmpty::test_throws exception"],
    ...["test_rows[-1] assertion", "test_rows[5] passed", "test_new exception twice"],
    "test_skipped skipped",
  ]],
  "jest-junit": [["jest-junit"], ["js/shop.test.js"], [
    ...["old passed", "asserts assertion", "when empty › throws exception"],
    ...["rows clamps -1 assertion", "rows clamps 5 passed", "new exception twice"],
    "skipped skipped",
  ]],
  gotestsum: [["gotestsum"], ["go/cart/shop_test.go"], [
    ...["TestAsserts assertion", "TestRows/minus assertion", "TestRows passed"],
    ...["TestThrows exception", "TestSkipped skipped", "TestOld passed", "TestRows/plus passed"],
    "TestRows/big passed",
  ]],
  nextest: [["nextest"], ["rs/src/price.rs", "rs/tests/outside.rs"], [
    ...["price::tests::throws exception", "price::tests::asserts assertion", "misses passed"],
  ]],
  RSpec: [["rspec"], ["rb/spec/shop_spec.rb"], [
    ...["Shop is old passed", "Shop asserts (at zero) assertion", "Shop throws exception"],
    ...["Shop is new exception twice", "Shop is skipped skipped"],
  ]],
  PHPUnit: [
    ["phpunit"],
    ["php/tests/ShopTest.php"],
    [
      "testOld passed",
      ...["#0 passed", "#1 assertion", "#2 passed"].map((row) => `testRows with data set ${row}`),
      ...["testAsserts assertion", "testThrows exception", "testNew exception twice"],
    ].map((line) => `ShopTest::${line}`),
  ],
  Surefire: [
    ["surefire", "surefire-retry"],
    [JAVA],
    [
      ...["misses passed", "asserts assertion", "rows[1] passed", "rows[2] assertion"],
      ...["rows[3] passed", "rows[4] passed", "untouched passed", "usesNewMethod passed"],
      ...["skipped skipped", "WhenEmpty::doesNotThrow exception"],
    ].map((line) => `PriceTest::${line}`),
  ],
  Gradle: [
    ["gradle", "gradle-nested"],
    [JAVA],
    [
      ...["misses passed", "never goes below zero assertion", "[1] 1, 1 passed"],
      ...["[2] -1, 0 assertion", "[3] 5, 5 passed", "[4] 9, 9 passed", "untouched passed"],
      ...["usesNewMethod passed", "skipped skipped", "WhenEmpty::doesNotThrow exception"],
    ].map((line) => `PriceTest::${line}`),
  ],
};

for (const [tool, [reports, paths, expected]] of Object.entries(DIALECTS)) {
  Deno.test(`JUnit XML: reads what ${tool} writes`, async () => {
    assertEquals(await outline(reports, paths), expected);
  });
}

Deno.test("JUnit XML: finds a .NET class in a file of another name", async () => {
  const texts = {
    "Shop.Tests/All.cs": "class PriceTests { void Rows(int n) {} void Throws() {} }",
  };
  const failure = (message) => `<failure type="failure" message="${message}"/>`;
  const xml = suite(
    testcase("Shop.PriceTests", "Rows(n: 1)", failure("Assert.Equal() Failure")),
    testcase("Shop.PriceTests", "PriceTests.Throws", failure("System.IO.IOException : no")),
    testcase("Shop.CartTests", "Throws"),
  );
  assertEquals(await outline([xml], Object.keys(texts), texts), [
    "PriceTests::Rows(n: 1) assertion",
    "PriceTests::Throws exception",
  ]);
});

Deno.test("JUnit XML: a test that passes only when retried is flaky", async () => {
  const tried = (inner) => testcase("shop.PriceTest", "misses", inner);
  for (
    const reports of [
      [suite(tried("<flakyFailure/>"))],
      [suite(tried("<flakyError/>"))],
      [suite(tried("<failure/>"), tried())],
      [suite(tried("<error/>")), suite(tried())],
    ]
  ) assertEquals(await outline(reports, [JAVA]), ["PriceTest::misses flaky"]);
});

Deno.test("JUnit XML: a title that another file shares is not credited blindly", async () => {
  const [old, asserts, other] = ["old", "asserts", "other"].map((title) => testcase("", title));
  const failing = testcase("", "old", "<failure/>");
  const seen = (...suites) =>
    outline([`<testsuites>${suites.join("")}</testsuites>`], [
      "js/shop.test.js",
    ]);
  assertEquals(await seen(suite(failing, other), suite(old, asserts)), [
    "old passed",
    "asserts passed",
  ]);
  assertEquals(await seen(suite(failing), suite(old)), ["old skipped", "old skipped"]);
  assertEquals(await seen(suite(failing, other)), ["old skipped"]);
});

Deno.test("JUnit XML: an inherited test belongs to the class that defines it", async () => {
  const texts = {
    "test/a/Contract.java": "abstract class Contract { @Test void holds() {} }",
    "test/a/ListTest.java": "class ListTest extends Contract {}",
    "test/a/LoneTest.java": "class LoneTest { @Test void holds() {} }",
  };
  const xml = suite(testcase("a.ListTest", "holds"), testcase("a.LoneTest", "holds", "<error/>"));
  assertEquals(await outline([xml], ["test/a/Contract.java"], texts), [
    "Contract::holds [ListTest] passed",
  ]);
});

Deno.test("JUnit XML: finds a Java class that is reported by its display name", async () => {
  const texts = {
    "test/a/ATest.java": `@DisplayName("All of A") class ATest {
      @ParameterizedTest void same(int n) {}
      @Nested @DisplayName("empty") class Inner { @Test void same() {} }
    }`,
  };
  const cases = testcase("empty", "same", "<error/>") + testcase("All of A", "same(int)[1]");
  const xml = `<testsuite name="a.ATest">${cases}</testsuite>`;
  assertEquals(await outline([xml], Object.keys(texts), texts), [
    "ATest::Inner::same exception",
    "ATest::same[1] passed",
  ]);
});

Deno.test("JUnit XML: a file that cannot be imported is a problem, and no failed test", async () => {
  const error = '<error message="collection failure">x\nE   ImportError: no twice</error>';
  assertEquals(
    await outline([suite(testcase("", "tests.test_shop", error))], ["tests/test_shop.py"]),
    ["tests/test_shop.py blocked: ImportError: no twice"],
  );
});

Deno.test("JUnit XML: reads every encoding, with or without a BOM", async () => {
  const xml = (encoding) =>
    `<?xml version="1.0" encoding="${encoding}"?>\r\n${suite(testcase("c", "café"))}`;
  const wide = (text, order) =>
    Uint8Array.from([...text].flatMap((each) => {
      const code = each.charCodeAt(0);
      return order.map((shift) => code >> shift & 255);
    }));
  for (
    const bytes of [
      utf8(`\uFEFF${xml("UTF-8")}`),
      utf8(`\n${xml("utf-16")}`),
      wide(xml("ISO-8859-1"), [0]),
      ...["", "\uFEFF"].flatMap((bom) => [[0, 8], [8, 0]].map((o) => wide(bom + xml("UTF-16"), o))),
    ]
  ) assertEquals((await read(bytes)).map(({ name }) => name), ["café"]);
  await assertRejects(() => read(utf8(xml("nonesuch"))), MalformedXml, "nonesuch");
});

Deno.test("JUnit XML: lets colour codes through, and expands no entity", async () => {
  const [{ notes }] = await read(
    utf8(testcase("c", "n", "<error>\x1b[1m&#27;<![CDATA[<&]]></error>")),
  );
  assert(notes[0].text.endsWith("<&"));
  const declared = `<!DOCTYPE a [<!ENTITY e "expanded">]>${testcase("c", "&e;")}`;
  await assertRejects(() => read(utf8(declared)), MalformedXml, "undefined entity");
});

Deno.test("JUnit XML: keeps only the start of a long text", async () => {
  const flood = Array(100).fill(utf8("x".repeat(100_000)));
  const [{ notes }] = await read(
    utf8("<testcase><failure><![CDATA[first"),
    ...flood,
    utf8("]]></failure></testcase>"),
  );
  assert(notes[0].text.startsWith("first") && notes[0].text.length < 200_000);
});

Deno.test("JUnit XML: a report that is cut short gives no result at all", async () => {
  const cuts = fc.constantFrom(...Object.values(REPORTS).map((xml) => xml.trimEnd()))
    .chain((xml) => fc.nat(xml.length - 1).map((length) => xml.slice(0, length)));
  await fc.assert(
    fc.asyncProperty(cuts, async (xml) => {
      await assertRejects(() => read(utf8(xml)), MalformedXml);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("JUnit XML: only a compiler's own words show a failed build", () => {
  const outputs = {
    "A.java:3: cannot find symbol: method f()": [
      "[ERROR] A.java:[3,9] cannot find symbol\n  symbol:   method f()",
      "A.java:3: error: cannot find symbol\n    f();\n    ^\n  symbol:   method f()",
    ],
    "A.cs:3: CS0117: no f": ["A.cs(3,9): error CS0117: no f [A.csproj]"],
    "A.kt:3: no f": ["e: file://A.kt:3:9 no f", "[ERROR] A.kt: (3, 9) no f"],
    "a.go:3: no f": ["a.go:3:9: no f"],
    "a.rs:3: no f": ["error[E0425]: no f\n --> a.rs:3:9"],
    "no f": [
      "FAIL t\n  ● Test suite failed to run\n\n    no f",
      "An error occurred while loading t.rb.\nFailure/Error: x\n\nLoadError:\n  no f",
    ],
    "": ["    a_test.go:3: got 1", "[ERROR]   A.asserts:27 expected: <0>", "Error: no network"],
  };
  for (const [expected, forms] of Object.entries(outputs)) {
    for (const output of forms) {
      const problems = buildErrorsIn(output, (path) => path, ["t", "t.rb"]);
      assertEquals(problems.map(({ message }) => message).join(), expected);
    }
  }
});
