// Reads the Action's inputs. Most are options of the command, under the same names.
import { RedgreenError } from "../base/errors.ts";
import { ECOSYSTEMS } from "../ecosystems/all.ts";
import { keyOf, OPTION_SPECS, type OptionSpec, readValue } from "../model/option_table.ts";
import type { Question, Settings } from "../model/options.ts";
import type { Outcome } from "../model/report.ts";

/** As GitHub hands them over: all text, and empty where the workflow gave none. */
export type RawInputs = Record<string, string | undefined>;

export interface Inputs {
  question: Question;
  /** Only what the workflow gave, so that redgreen.json keeps its say on the rest. */
  settings: Settings;
  /** The outcomes that fail the step. */
  failOn: Outcome[];
  /** Tells several uses of the Action apart. */
  name: string;
  annotations: boolean;
  comment: boolean;
  upload: boolean;
  merge: boolean;
}

export function readInputs(raw: RawInputs): Inputs {
  const text = (name: string): string => raw[name]?.trim() ?? "";
  const isOn = (name: string): boolean => text(name) !== "" && readSwitch(name, text(name));
  const mutatesOnly = text("mutate").toLowerCase() === "only";
  const settings: Record<string, unknown> = { repo: text("working-directory") || "." };
  for (const spec of OPTION_SPECS) {
    const value = spec.flag === "mutate" && mutatesOnly ? undefined : readOption(spec, text);
    if (value !== undefined) settings[keyOf(spec)] = value;
  }
  ECOSYSTEMS.requireRunners(settings.runner as Settings["runner"], "the input runner");
  if (isOn("merge") && settings.shard) {
    throw new RedgreenError(
      "Cannot use the inputs merge and shard together: merge in a later job.",
    );
  }
  if (isOn("merge") && (settings.failureThreshold || settings.minScore !== undefined)) {
    throw new RedgreenError("Cannot set a threshold with merge: give it to the shards.");
  }
  if (!/^[\w.-]*$/.test(text("name"))) {
    throw refusal("name", text("name"), "letters, digits, dots, dashes and underscores");
  }
  return {
    question: mutatesOnly ? "mutate" : "check",
    settings,
    failOn: readFailOn(text("fail-on")),
    name: text("name"),
    annotations: isOn("annotations"),
    comment: isOn("comment"),
    upload: isOn("upload"),
    merge: isOn("merge"),
  };
}

function readOption(spec: OptionSpec, text: (name: string) => string): unknown {
  const alias = spec.flag === "cmd" ? "test-command" : spec.alias;
  const [name, twin] = [spec.flag, alias ?? []].flat().filter((each) => text(each) !== "");
  if (name === undefined) return undefined;
  if (twin !== undefined && text(twin) !== text(name)) {
    throw new RedgreenError(`Cannot use both ${name} and ${twin}: they are one input. Drop one.`);
  }
  if (!spec.value) return readSwitch(name, text(name));
  const read = (value: string): unknown => readValue(spec, value, `the input ${name}`);
  return spec.repeatable ? splitList(text(name)).map(read) : read(text(name));
}

function readSwitch(name: string, text: string): boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  throw refusal(name, text, name === "mutate" ? "true, false or only" : "true or false");
}

function readFailOn(text: string): Outcome[] {
  const words = splitList(text);
  if (words.join() === "never") return [];
  const asked = new Set(["error", "fail", ...words]);
  const outcomes = (["error", "fail", "no-tests", "nothing"] as const)
    .filter((outcome) => asked.has(outcome));
  if (outcomes.length === asked.size) return outcomes;
  throw refusal("fail-on", text, "a list of fail, no-tests and nothing, or never alone");
}

/** Splits at newlines, and at commas outside a glob's braces. */
export function splitList(text: string): string[] {
  return text.split("\n").flatMap((line) => {
    const items = [""];
    let depth = 0;
    for (const [piece] of line.matchAll(/\\.|./gs)) {
      if (piece === "{") depth++;
      if (piece === "}" && depth > 0) depth--;
      if (piece === "," && depth === 0) items.push("");
      else items[items.length - 1] += piece;
    }
    return items.map((item) => item.trim()).filter((item) => item !== "");
  });
}

function refusal(name: string, text: string, expected: string): RedgreenError {
  return new RedgreenError(`Cannot use "${text}" for the input ${name}: give ${expected}.`);
}
