import { runnerContract } from "../contract.ts";

runnerContract({ runner: "go", needs: ["go"] });
