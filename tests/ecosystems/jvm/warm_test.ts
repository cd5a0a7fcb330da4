import { assertEquals } from "@std/assert";
import { warmContract } from "../warm_contract.ts";

warmContract({
  runner: "maven",
  needs: ["maven"],
  fixture: "java-mutants",
  check({ warm }) {
    assertEquals(warm.map(({ original, status }) => `${original}: ${status}`), [
      "List.of(Till.class): killed",
      "+: unviable",
      "++: killed",
      ">: survived",
      "amount: no-coverage",
    ]);
  },
});
