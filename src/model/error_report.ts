import { VERSION } from "../base/version.ts";
import type { Question } from "./options.ts";
import type { Report } from "./report.ts";

/** The report of a run that could not be made. */
export function errorReport(command: Question, message: string): Report {
  return {
    schema: 1,
    tool: { name: "redgreen", version: VERSION },
    command,
    outcome: "error",
    finding: null,
    summary: message.split("\n")[0]!,
    advice: "",
    error: { message },
    change: null,
    gate: null,
    tests: [],
    oldTests: [],
    hunks: [],
    mutation: null,
    warnings: [],
    reproduce: null,
    environment: {
      os: Deno.build.os,
      timeZone: Temporal.Now.timeZoneId(),
      tools: {},
    },
  };
}
