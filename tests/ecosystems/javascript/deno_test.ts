import { runnerContract } from "../contract.ts";

runnerContract({ runner: "deno", needs: [] });
