// Reads the command line.
import { parseArgs } from "@std/cli/parse-args";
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
}

const SPECS: OptionSpec[] = [
  ...OPTION_SPECS,
  { flag: "help", short: "h", help: "" },
  { flag: "version", short: "V", help: "" },
];

export async function readArguments(args: string[]): Promise<Arguments> {
  const flags = (specs: OptionSpec[]): string[] => specs.map(({ flag }) => flag);
  const switches = flags(SPECS.filter(({ value }) => !value));
  const parsed = parseArgs(await inLongForm(args), {
    "--": true,
    boolean: switches,
    negatable: switches,
    string: ["_", ...flags(SPECS.filter(({ value }) => value))],
    collect: flags(SPECS.filter(({ repeatable }) => repeatable)),
    // Not false: a switch that was not given leaves redgreen.json its say.
    default: Object.fromEntries(switches.map((flag) => [flag, null])),
  }) as Record<string, unknown> & { _: unknown[]; "--"?: string[] };
  const settings: Record<string, unknown> = {};
  for (const spec of OPTION_SPECS) {
    const given = [parsed[spec.flag] ?? []].flat();
    const values = given.map((value) =>
      spec.value ? readValue(spec, String(value), `--${spec.flag}`) : value
    );
    if (values.length > 0) settings[keyOf(spec)] = spec.repeatable ? values : values.at(-1);
  }
  if (parsed["--"]?.length) settings.runnerArgs = parsed["--"];
  const words = parsed._.map(String);
  return { words, settings, help: parsed.help === true, version: parsed.version === true };
}

/**
 * Writes each option as `--flag` or `--flag=value`. Left to itself, the parser would take any
 * unknown option, and would not take a value that starts with a dash.
 */
async function inLongForm(args: string[]): Promise<string[]> {
  const pending = [...args];
  const long: string[] = [];
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    if (word === "--") return [...long, word, ...pending];
    const [, name, attached] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? /^(-.)=?(.+)?$/s.exec(word) ??
      [];
    if (name === undefined) {
      long.push(word);
      continue;
    }
    const spec = await specNamed(name);
    if (spec.value) {
      const isMissing = attached === undefined && /^--/.test(pending[0] ?? "--");
      long.push(`--${spec.flag}=${isMissing ? "" : attached ?? pending.shift()}`);
    } else if (attached === undefined || !name.startsWith("--")) {
      long.push(name.startsWith("--") ? name : `--${spec.flag}`);
      if (attached) pending.unshift(`-${attached}`);
    } else {
      throw new RedgreenError(
        `Cannot give ${name} a value: write --${spec.flag} or --no-${spec.flag}.`,
      );
    }
  }
  return long;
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
