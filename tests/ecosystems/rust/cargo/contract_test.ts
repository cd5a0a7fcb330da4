import { runnerContract } from "../../contract.ts";

runnerContract({
  runner: "cargo",
  needs: ["rust"],
  withoutRows: "in Rust, each row of a macro call is a test of its own",
});
