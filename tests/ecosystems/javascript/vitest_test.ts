import { NODE_MODULES } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({
  runner: "vitest",
  needs: ["node"],
  equip: (project) => project.link("node_modules", NODE_MODULES),
});
