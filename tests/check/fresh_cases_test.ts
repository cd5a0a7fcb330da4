import { assertEquals } from "@std/assert";
import type { RowEdit } from "../../src/change/edited_declarations.ts";
import { freshByComparison, freshByPosition } from "../../src/check/fresh_cases.ts";
import type { CaseResult } from "../../src/model/results.ts";

const cases = (...names: string[]): CaseResult[] =>
  names.map((text) => {
    const [name, key] = text.split("=");
    return { file: "t", test: "T", name: `T/${name}`, status: "passed", key };
  });

const edit = (size: number, fresh: Record<number, string>, ordered = true): RowEdit => ({
  before: { file: "t", definition: { name: "T", line: 1, firstLine: 1, lastLine: 1 } },
  tables: [{
    size,
    ordered,
    fresh: Object.entries(fresh).map(([index, label]) => ({
      index: Number(index),
      strings: [label],
    })),
  }],
});

const names = (found?: CaseResult[]) => found?.map(({ name }) => name.slice(2));

Deno.test("rows and cases pair up by position only when nothing says otherwise", () => {
  assertEquals(names(freshByPosition(edit(3, { 1: "" }), cases("a", "b", "c"))), ["b"]);
  assertEquals(freshByPosition(edit(3, { 1: "" }, false), cases("a", "b", "c")), undefined);
  assertEquals(freshByPosition(edit(2, { 1: "" }), cases("a", "b", "c", "d")), undefined);
});

Deno.test("keys find a row that was inserted among positional names", () => {
  const found = freshByComparison(
    edit(3, { 0: "" }),
    cases("0=new", "1=x", "2=y"),
    cases("0=x", "1=y"),
  );
  assertEquals(names(found), ["0"]);
});

Deno.test("an edited row that kept its name is found by its label", () => {
  assertEquals(
    names(freshByComparison(edit(2, { 1: "b c" }), cases("a", "b_c"), cases("a", "b_c"))),
    ["b_c"],
  );
});

Deno.test("where rows cannot be told apart, all cases count", () => {
  assertEquals(names(freshByComparison(edit(2, { 1: "" }), cases("a", "b"), cases("a", "b"))), [
    "a",
    "b",
  ]);
});
