// Reads redgreen.json, which may set any long option.
import { join, resolve } from "@std/path";
import { ifMissing, RedgreenError } from "../base/errors.ts";
import { nearest } from "../base/nearest.ts";
import { keyOf, OPTION_SPECS, type OptionSpec, readValue } from "./option_table.ts";
import type { Settings } from "./options.ts";

export const CONFIG_FILE = "redgreen.json";

export async function readConfigFile(root: string): Promise<Settings> {
  const bytes = await Deno.readFile(join(root, CONFIG_FILE)).catch(ifMissing);
  return bytes ? parseConfig(bytes, root) : {};
}

/** The settings in the bytes of a redgreen.json. Its paths start at `root`. */
export async function parseConfig(bytes: Uint8Array, root: string): Promise<Settings> {
  const settings: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(await parseObject(decode(bytes)))) {
    if (name === "$schema" || value === null) continue;
    const spec = await specFor(name);
    const read = readSetting(spec, name, value);
    const isCommand = spec.path === "program" && !/[\\/]/.test(String(read));
    settings[keyOf(spec)] = spec.path && !isCommand ? resolve(root, String(read)) : read;
  }
  return settings;
}

function decode(bytes: Uint8Array): string {
  const mark = `${bytes[0]},${bytes[1]}`;
  const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new RedgreenError(`Cannot read ${CONFIG_FILE}: it is not Unicode. Save it as UTF-8.`);
  }
}

async function parseObject(text: string): Promise<object> {
  const { parse, printParseErrorCode } = await import("jsonc-parser");
  const errors: import("jsonc-parser").ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    const fault = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new RedgreenError(`Cannot read ${CONFIG_FILE}: ${fault} on line ${line}. Mend its JSON.`);
  }
  if (typeof value === "object" && !Array.isArray(value)) return value;
  throw new RedgreenError(`Cannot read ${CONFIG_FILE}: write one object, like { "strict": true }.`);
}

async function specFor(name: string): Promise<OptionSpec> {
  const specs = OPTION_SPECS.filter((spec) => spec.flag !== "repo");
  const spec = specs.find(({ flag, alias, value }) =>
    name === flag || name === alias || (!value && name === `no-${flag}`)
  );
  if (spec) return spec;
  const [suggestion] = await nearest(name, specs.map(({ flag }) => flag), 1);
  throw new RedgreenError(
    `Cannot use "${name}" in ${CONFIG_FILE}: there is no such key. Did you mean "${suggestion}"?`,
  );
}

function readSetting(spec: OptionSpec, name: string, value: unknown): unknown {
  const label = `"${name}" in ${CONFIG_FILE}`;
  const refuse = (expected: string): never => {
    throw new RedgreenError(`Cannot use ${JSON.stringify(value)} for ${label}: give ${expected}.`);
  };
  if (!spec.value) {
    if (typeof value !== "boolean") refuse("true or false");
    return name.startsWith("no-") ? !value : value;
  }
  const readOne = (item: unknown): string | number =>
    typeof item === "string" || typeof item === "number"
      ? readValue(spec, String(item), label)
      : refuse(spec.accepts?.expected ?? (spec.repeatable ? "a list of strings" : "a string"));
  return spec.repeatable ? [value].flat().map(readOne) : readOne(value);
}

/** The command line wins, and a change that it names replaces the one that the file names. */
export function overConfig(config: Settings, given: Settings): Settings {
  const { base: _base, head: _head, staged: _staged, ...rest } = config;
  return { ...(given.range === undefined ? config : rest), ...given };
}
