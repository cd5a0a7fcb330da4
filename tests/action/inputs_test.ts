import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { annotationsFor } from "../../src/action/annotations.ts";
import { fitted } from "../../src/action/github.ts";
import { readInputs } from "../../src/action/inputs.ts";
import { RedgreenError } from "../../src/base/errors.ts";
import { errorReport } from "../../src/model/error_report.ts";
import type { MutantReport, TestReport } from "../../src/model/report.ts";
import { ACTION } from "./workflow.ts";

const DEFAULTS = Object.fromEntries(
  Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? ""]),
);

Deno.test("the defaults of action.yml leave every option to redgreen.json", () => {
  assertEquals(readInputs(DEFAULTS), {
    question: "check",
    settings: { repo: ".", head: "HEAD" },
    failOn: ["error", "fail"],
    name: "",
    annotations: true,
    comment: false,
    upload: true,
    merge: false,
  });
});

Deno.test("every input of action.yml has an effect", () => {
  const samples = ["true", "false", "2", "1/2", "go", "any", "survivors", "never", "block"];
  const plain = JSON.stringify(readInputs(DEFAULTS));
  const idle = Object.keys(DEFAULTS).filter((name) =>
    !samples.some((sample) => {
      try {
        return JSON.stringify(readInputs({ ...DEFAULTS, [name]: sample })) !== plain;
      } catch {
        return false;
      }
    })
  );
  assertEquals(idle, ["github-token"]);
});

Deno.test("lists take commas or newlines, but not the commas in braces", () => {
  const { settings } = readInputs({
    "test-glob": " a/*.{js,{ts,tsx}}, b\r\n\n c\\,d,\n",
    "runner": "go,cargo",
    "strict": "False",
    "cmd": "a, b",
    "working-directory": "web",
  });
  assertEquals(settings, {
    repo: "web",
    testGlob: ["a/*.{js,{ts,tsx}}", "b", "c\\,d"],
    runner: ["go", "cargo"],
    cmd: "a, b",
    strict: false,
  });
});

Deno.test("mutate adds to the check, or takes its place", () => {
  const read = (mutate: string) => {
    const { question, settings } = readInputs({ mutate });
    return [question, settings.mutate];
  };
  assertEquals(["true", "false", "only"].map(read), [
    ["check", true],
    ["check", false],
    ["mutate", undefined],
  ]);
});

Deno.test("fail-on adds to the outcomes that always fail, and may name them", () => {
  const read = (text: string) => readInputs({ "fail-on": text }).failOn;
  assertEquals(read("nothing, error"), ["error", "fail", "nothing"]);
  assertEquals(read("never"), []);
});

Deno.test("a bad input is refused by name", () => {
  const refused: [Record<string, string>, string][] = [
    [{ mutate: "yes" }, "mutate: give true, false or only"],
    [{ comment: "1" }, "comment: give true or false"],
    [{ runner: "go, tox" }, '"tox" for the input runner'],
    [{ "fail-on": "never, fail" }, "fail-on"],
    [{ "fail-on": "survivors" }, "fail-on"],
    [{ "cmd": "a", "test-command": "b" }, "both cmd and test-command"],
    [{ merge: "true", shard: "1/2" }, "merge and shard"],
    [{ "merge": "true", "min-score": "0" }, "give it to the shards"],
    [{ name: "a --> b" }, "input name"],
  ];
  for (const [raw, words] of refused) assertThrows(() => readInputs(raw), RedgreenError, words);
});

Deno.test("what blocks comes first among ten warnings, and a notice counts the rest", () => {
  const tests = [
    { name: "guard", verdict: "not-caught", role: "guard" },
    { name: "weak", verdict: "not-caught", role: "changed" },
    { name: "good", verdict: "caught", role: "changed" },
    { name: "broken", verdict: "fails-with-fix", role: "changed", blocks: true },
  ].map((test) => ({ file: "a_test.go", line: 3, reason: "why", blocks: false, ...test }));
  const statuses = ["killed", "no-coverage", ...Array(9).fill("survived")];
  // The last two share a line.
  const mutants = statuses.map((status, index) => ({
    ...{
      file: "a.go",
      line: Math.min(index, 9),
      column: 4,
      endLine: Math.min(index, 9),
      endColumn: 5,
    },
    ...{ original: "<", replacement: "<=", status, reason: "" },
  }));
  const annotations = annotationsFor({
    ...errorReport("check", ""),
    sources: { "a.go": "\ta < b\n".repeat(9) },
    hunks: Array(2).fill({
      file: "a.go",
      line: 1,
      endLine: 1,
      status: "unguarded",
      guardedBy: [],
      reason: "",
    }),
    tests: tests as TestReport[],
    mutation: { score: 9, mutants: mutants as MutantReport[] },
  });
  assertEquals(annotations.map(({ message }) => message), [
    "broken: why",
    "weak: why",
    "No test reaches this defect:\n- a < b\n+ a <= b",
    ...Array(6).fill("No test notices this defect:\n- a < b\n+ a <= b"),
    "Reverting this hunk alone breaks no test.",
    "The report has 4 more findings.",
  ]);
});

Deno.test("a long report is cut at a line, by its size in bytes, and says so", () => {
  const long = `### Heading\n\n${"| ✅ | é |\n".repeat(100)}`;
  assertEquals(fitted(long, 2000), long);
  const cut = fitted(long, 300);
  assertMatch(cut, /^### Heading\n\n> This report is cut short.*\n\n(\| ✅ \| é \|\n)+$/);
  assertEquals(Math.ceil(new TextEncoder().encode(cut).length / 20), 15);
});
