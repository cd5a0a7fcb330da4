// In `mutate`, `--test "npm test"` names a command and not a file.
import { DELIMITER, join, resolve } from "@std/path";
import type { Ecosystems } from "../engine/ecosystems.ts";
import type { Settings } from "../model/options.ts";

/** What a shell runs without looking on PATH. */
const SHELL_START = /^(\w+=.*|\(.*|cd|export|exit|set|source|\.|!|if|for|true|false|test)$/s;

/** Moves the values of `--test` that are commands to `--cmd`. `folders` is where a path may start. */
export async function withTestCommands(
  settings: Settings,
  ecosystems: Ecosystems,
  folders: string[],
): Promise<Settings> {
  const test: string[] = [];
  const commands = settings.cmd === undefined ? [] : [settings.cmd];
  for (const value of settings.test ?? []) {
    (await isCommand(value, ecosystems, folders) ? commands : test).push(value);
  }
  return test.length === (settings.test?.length ?? 0)
    ? settings
    : { ...settings, test, cmd: commands.join(" && ") };
}

async function isCommand(
  value: string,
  ecosystems: Ecosystems,
  folders: string[],
): Promise<boolean> {
  const [path = ""] = value.split("::");
  const languages = await ecosystems.languagesOf([path]);
  if (languages.of(path) && await find(folders.map((folder) => resolve(folder, path)))) {
    return false;
  }
  const word = /^\s*(?:"([^"]*)"|'([^']*)'|(\S*))/.exec(value)!.slice(1).find(Boolean) ?? "";
  if (SHELL_START.test(word)) return true;
  const extensions = ["", ...Deno.env.get("PATHEXT")?.split(";") ?? []];
  const places = /[\\/]/.test(word)
    ? folders.map((folder) => resolve(folder, word))
    : (Deno.env.get("PATH") ?? "").split(DELIMITER).map((folder) => join(folder, word));
  const program = await find(places.flatMap((place) => extensions.map((each) => place + each)));
  return program !== undefined && (Deno.build.os === "windows" || (program.mode! & 0o111) !== 0);
}

async function find(paths: string[]): Promise<Deno.FileInfo | undefined> {
  const found = await Promise.all(paths.map((path) => Deno.stat(path).catch(() => undefined)));
  return found.find((info) => info?.isFile);
}
