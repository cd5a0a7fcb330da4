// The parts of a runner that follow from what the project's scripts declare.
import { commandLine } from "../../base/shell.ts";
import type { Inference, Request, Runner } from "../../engine/runner.ts";
import { detectBy, ownScript, type Signs } from "./detection.ts";
import { preparationOf } from "./preparation.ts";
import type { Script } from "./scripts/script.ts";

export function declaredBy(
  signs: Signs,
): Pick<Runner, "discovers" | "detect" | "preparation" | "inferences"> {
  return {
    discovers: true,
    detect: (file, files) => detectBy(signs, file, files),
    async preparation(request, change, files) {
      const script = await scriptOf(signs, { ...request, head: files });
      return preparationOf(script, request, change, files);
    },
    inferences: async (request) => inferencesFrom(await scriptOf(signs, request)),
  };
}

/** The files of one suite have one script. */
export async function scriptOf(
  signs: Signs,
  { targets: [target], head, project }: Request,
): Promise<Script | undefined> {
  const script = target && await ownScript(signs, target.file, head);
  return script?.around.folder === project ? script : undefined;
}

function inferencesFrom(script: Script | undefined): Inference[] {
  if (!script) return [];
  const { step, config, origin: from, around: { env, wrappers } } = script;
  const variables = [
    ...Object.entries(env).filter(([name]) => !name.startsWith("npm_"))
      .map((pair) => commandLine([pair.join("=")])),
    ...wrappers.map(({ words }) => commandLine(words)),
  ];
  const found: Inference[] = [
    { what: "script", value: commandLine(step?.words ?? []), from },
    { what: "configuration", value: config?.endsWith("package.json") ? "" : config ?? "", from },
    { what: "variables", value: variables.join(" "), from },
  ];
  return found.filter(({ value }) => value !== "");
}
