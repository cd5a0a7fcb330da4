// Ruby.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const ruby: Ecosystem = {
  extensions: [".rb"],
  conventions,
  runnerNames: ["rspec"],
  language: async () => (await import("./syntax/ruby.ts")).ruby,
  tools: async () => (await import("./tools.ts")).tools,
};
