// The first stages of a run, for tests that look at them alone.
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { readChange } from "../../src/change/read_change.ts";
import { resolveTask } from "../../src/commands/task.ts";
import { contextOf } from "../../src/engine/context.ts";
import type { Question, Settings } from "../../src/model/options.ts";
import type { Place } from "../../src/syntax/language.ts";
import { parseSource } from "../../src/syntax/sources.ts";
import { Storage } from "../../src/workspace/storage.ts";

/** Opens what a run needs. `readChange` is not called until it is asked for. */
export async function openStages(settings: Settings, question: Question = "check") {
  const task = await resolveTask(ECOSYSTEMS, question, { cache: false, ...settings });
  const context = contextOf(task);
  const storage = await Storage.open(task.repository, task.options);
  return {
    context,
    storage,
    readChange: () => readChange(context, storage),
    [Symbol.asyncDispose]: () => storage[Symbol.asyncDispose](),
  };
}

/** Parses a file in the language that its path says. */
export async function parseFile(text: string, place: Place) {
  return parseSource((await ECOSYSTEMS.languagesOf([place.path])).of(place.path), text, place);
}
