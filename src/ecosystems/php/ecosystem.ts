// PHP.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { php as language } from "./syntax/php.ts";

export const php: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["phpunit"],
  runnableFiles: /\.php$/,
  tools: () => import("./tools.ts"),
};
