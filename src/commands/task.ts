// Settles the options of a question, from what was given and from redgreen.json.
import { resolve } from "@std/path";
import type { Ecosystems } from "../engine/ecosystems.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { CONFIG_FILE, overConfig, readConfigFile } from "../model/config_file.ts";
import { type Options, type Question, resolveOptions, type Settings } from "../model/options.ts";
import { withTestCommands } from "./test_command.ts";

/** A question about a repository, with every option settled. */
export interface Task {
  question: Question;
  options: Options;
  repository: Repository;
  ecosystems: Ecosystems;
  /** What redgreen.json says. */
  config: Settings;
}

/** `config` stands in for the checkout's redgreen.json. */
export async function resolveTask(
  ecosystems: Ecosystems,
  question: Question,
  settings: Settings,
  config?: Settings,
): Promise<Task> {
  const repository = await openRepository(resolve(settings.repo ?? "."));
  const folders = [Deno.cwd(), resolve(repository.root, repository.folder), repository.root];
  const [stored = {}, given = {}] = await Promise.all(
    [config ?? await readConfigFile(repository.root), settings]
      .map((each) => question === "mutate" ? withTestCommands(each, ecosystems, folders) : each),
  );
  ecosystems.requireRunners(given.runner, "--runner");
  ecosystems.requireRunners(stored.runner, `"runner" in ${CONFIG_FILE}`);
  const options = resolveOptions(question, overConfig(stored, given));
  return { question, repository, ecosystems, options, config: stored };
}
