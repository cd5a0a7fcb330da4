// Java, and the other languages that Maven and Gradle build.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { java } from "./syntax/java.ts";

export const jvm: Ecosystem = {
  languages: [java],
  conventions,
  runnerNames: ["maven", "gradle"],
  runnableFiles: /\.(java|kt|groovy|scala)$/,
  tools: () => import("./tools.ts"),
};
