// Java, and the other languages that Maven and Gradle build.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const jvm: Ecosystem = {
  extensions: [".java", ".kt", ".groovy", ".scala"],
  conventions,
  runnerNames: ["maven", "gradle"],
  language: async () => (await import("./syntax/java.ts")).java,
  tools: async () => (await import("./tools.ts")).tools,
};
