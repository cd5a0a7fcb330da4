// Any project whose tests a command of the user's runs.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { exitStatusRunner } from "./command.ts";
import { conventions } from "./conventions.ts";
import { junitRunner } from "./junit.ts";

export const command: Ecosystem = {
  extensions: [],
  conventions,
  runnerNames: [],
  tools: async () => (await import("./tools.ts")).tools,

  forcedRunner({ cmd, junit }, ecosystems) {
    if (!cmd) return undefined;
    return junit ? junitRunner(ecosystems) : exitStatusRunner;
  },
};
