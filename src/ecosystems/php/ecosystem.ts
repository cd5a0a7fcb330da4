// PHP.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const php: Ecosystem = {
  extensions: [".php"],
  conventions,
  runnerNames: ["phpunit"],
  language: async () => (await import("./syntax/php.ts")).php,
  tools: async () => (await import("./tools.ts")).tools,
};
