import { runnerContract } from "../contract.ts";

runnerContract({ runner: "gradle", needs: ["gradle"] });
