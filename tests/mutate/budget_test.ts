import { assertEquals } from "@std/assert";
import type { Mutant } from "../../src/model/mutant.ts";
import { withinBudget } from "../../src/mutate/budget.ts";

const mutant = (id: string, line: number, rank: number) => ({ id, line, rank }) as Mutant;

const HUNKS = [
  [mutant("dull", 1, 9), mutant("a", 1, 1), mutant("a again", 1, 1), mutant("b", 2, 1)],
  [mutant("far", 50, 5)],
];

const chosen = (budget: number) => [...withinBudget(HUNKS, budget)].map(({ id }) => id);

Deno.test("the budget reaches every hunk, then other lines, and dull mutants last", () => {
  assertEquals(chosen(2), ["a", "far"]);
  assertEquals(chosen(3), ["a", "far", "b"]);
  assertEquals(chosen(0), ["a", "far", "b", "a again", "dull"]);
});
