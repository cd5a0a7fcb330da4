/** What `--runner` accepts. Kept apart from the runners, so that reading options loads none. */
export const RUNNER_NAMES: readonly string[] = [
  "pytest",
  "unittest",
  "jest",
  "vitest",
  "mocha",
  "node",
  "deno",
  "go",
  "cargo",
];
