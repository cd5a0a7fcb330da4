// Reads the command line.
import { RedgreenError } from "../base/errors.ts";
import { nearest } from "../base/nearest.ts";
import { keyOf, OPTION_SPECS, type OptionSpec, readValue } from "../model/option_table.ts";
import type { Settings } from "../model/options.ts";

export interface Arguments {
  /** What is no option: the command and its operands. */
  words: string[];
  settings: Settings;
  help: boolean;
  version: boolean;
  /** The first mistake. The rest is read all the same, as it may ask for errors in JSON. */
  error?: unknown;
}

const SPECS: OptionSpec[] = [
  ...OPTION_SPECS,
  { flag: "help", short: "h", help: "" },
  { flag: "version", short: "V", help: "" },
];

export async function readArguments(args: string[]): Promise<Arguments> {
  const pending = [...args];
  const words: string[] = [];
  const values: Record<string, unknown> = {};
  let error: unknown;
  while (pending.length > 0) {
    if (pending[0] === "--") {
      const rest = pending.splice(0).slice(1);
      if (rest.length > 0) values.runnerArgs = rest;
    } else if (/^-./s.test(pending[0]!)) {
      await takeOption(pending, values).catch((thrown) => error ??= thrown);
    } else words.push(pending.shift()!);
  }
  const { help, version, ...settings } = values;
  return { words, settings, help: help === true, version: version === true, error };
}

/** Takes one option, with its value, from the front of `pending`. */
async function takeOption(pending: string[], values: Record<string, unknown>): Promise<void> {
  const word = pending.shift()!;
  const [, name = "", attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ??
    /^(-.)=?(.+)?$/s.exec(word)!;
  const spec = await specNamed(name);
  const key = keyOf(spec);
  if (spec.value) {
    const isMissing = attached === undefined && /^--/.test(pending[0] ?? "--");
    const value = readValue(spec, isMissing ? "" : attached ?? pending.shift()!, `--${spec.flag}`);
    values[key] = spec.repeatable ? [values[key] ?? [], value].flat() : value;
    return;
  }
  if (attached !== undefined && name.startsWith("--")) {
    throw new RedgreenError(
      `Cannot give ${name} a value: write --${spec.flag} or --no-${spec.flag}.`,
    );
  }
  values[key] = name !== `--no-${spec.flag}`;
  // Short switches can be joined, as in -qj2.
  if (attached) pending.unshift(`-${attached}`);
}

function spellings({ flag, alias, short, value }: OptionSpec): string[] {
  return [`--${flag}`, alias && `--${alias}`, short && `-${short}`, !value && `--no-${flag}`]
    .filter((spelling) => typeof spelling === "string");
}

async function specNamed(name: string): Promise<OptionSpec> {
  const spec = SPECS.find((spec) => spellings(spec).includes(name));
  if (spec) return spec;
  const [suggestion] = await nearest(
    name,
    SPECS.flatMap(spellings).filter((each) => each.length > 2),
    1,
  );
  const hint = name.startsWith("--") ? `Did you mean ${suggestion}?` : "See redgreen --help.";
  throw new RedgreenError(
    `Cannot use ${name}: there is no such option. ${hint} The runner's own options go after --.`,
  );
}
