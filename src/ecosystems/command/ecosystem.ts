// Any project whose tests a command of the user's runs.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { exitStatusRunner } from "./command.ts";
import { conventions } from "./conventions.ts";
import { junitRunner } from "./junit.ts";

export const command: Ecosystem = {
  languages: [],
  conventions,
  runnerNames: [],
  runnableFiles: undefined,
  tools: () => import("./tools.ts"),

  forcedRunner({ cmd, junit }, ecosystems) {
    if (!cmd) return undefined;
    return junit ? junitRunner(ecosystems) : exitStatusRunner;
  },
};
