import { runnerContract } from "../contract.ts";

runnerContract({ runner: "maven", needs: ["maven"] });
