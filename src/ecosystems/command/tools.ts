// It has no runner with a name, and reads the reports of tools that no other ecosystem knows.
import type { Tools } from "../../engine/ecosystems.ts";
import { junitStyles } from "./junit_styles.ts";

export const tools: Tools = { runners: [], junitStyles, dependencies: undefined };
