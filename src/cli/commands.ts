// The commands. Each is loaded only when it is asked for.
import type { Invocation } from "./invocation.ts";

export interface Command {
  usage: string;
  help: string;
  /** Returns the exit status. */
  run(invocation: Invocation): Promise<number>;
}

export const COMMANDS: Record<string, Command> = {
  check: {
    usage: "redgreen [check] [RANGE]",
    help: "Do the change's tests fail without the fix and pass with it?",
    run: async (invocation) => (await import("./judge.ts")).runQuestion("check", invocation),
  },
  mutate: {
    usage: "redgreen mutate [RANGE]",
    help: "Would the tests notice a small defect in the changed lines?",
    run: async (invocation) => (await import("./judge.ts")).runQuestion("mutate", invocation),
  },
  audit: {
    usage: "redgreen audit [RANGE]",
    help: "Check each commit of a history",
    run: async (invocation) => (await import("./audit.ts")).audit(invocation),
  },
  plan: {
    usage: "redgreen plan [RANGE]",
    help: "Show what would run, and run nothing",
    run: async (invocation) => (await import("./plan.ts")).plan(invocation),
  },
  verify: {
    usage: "redgreen verify DIR",
    help: "Is this evidence folder intact?",
    run: async (invocation) => (await import("./verify.ts")).verify(invocation),
  },
  merge: {
    usage: "redgreen merge FILE...",
    help: "Join the JSON reports of all shards into one",
    run: async (invocation) => (await import("./merge.ts")).merge(invocation),
  },
  hook: {
    usage: "redgreen hook",
    help: "Check a coding agent's work, as its stop hook",
    run: async (invocation) => (await import("./hook.ts")).hook(invocation),
  },
  clean: {
    usage: "redgreen clean [--all]",
    help: "Remove the cached workspaces",
    run: async (invocation) => (await import("./clean.ts")).clean(invocation),
  },
};
