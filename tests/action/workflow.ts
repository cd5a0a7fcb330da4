// Plays GitHub's runner: takes the steps from action.yml itself, and runs them on a checkout.
import { assert } from "@std/assert";
import { copy } from "@std/fs/copy";
import { DELIMITER, join, toFileUrl } from "@std/path";
import { parse } from "yaml";
import { copySource, shared, writeProgram } from "../ship/source_copy.ts";
import { finish, type Project, ROOT } from "../support/project.ts";

interface Step {
  id?: string;
  if?: string;
  uses?: string;
  run?: string;
  env?: Record<string, string>;
  with?: Record<string, string>;
}

export const ACTION: {
  inputs: Record<string, { default?: string }>;
  outputs: Record<string, { value: string }>;
  runs: { steps: Step[] };
} = parse(Deno.readTextFileSync(join(ROOT, "action.yml")));

export const TOKEN = "made-up-token";

export interface Trigger {
  name: string;
  payload: object;
  /** What actions/checkout fetches. */
  ref: string;
  /** Takes the place of a checkout with the default inputs. Returns the folder. */
  checkOut?(): Promise<string>;
}

const actionPath = shared(async (folder) => {
  await writeProgram(
    join(folder, "bin", "redgreen-deno"),
    `#!/bin/sh\nexec "${Deno.execPath()}" "$@"\n`,
  );
  return { source: await copySource(join(folder, "action")), bin: join(folder, "bin") };
});

/** As actions/checkout does by default: one commit, detached. */
export async function shallowCheckout(origin: Project, ref: string): Promise<string> {
  const folder = await Deno.makeTempDir({ dir: origin.folder });
  await origin.git("init", "-q", folder);
  await origin.git("-C", folder, "remote", "add", "origin", toFileUrl(origin.root).href);
  await origin.git("-C", folder, "fetch", "-q", "--no-tags", "--depth=1", "origin", ref);
  await origin.git("-C", folder, "checkout", "-q", "--detach", "FETCH_HEAD");
  return folder;
}

/** Opens pull request 7 from the branch `topic`, with the merge commit that GitHub makes for it. */
export async function pullRequest(origin: Project): Promise<Trigger> {
  const [base, head] = (await origin.git("rev-parse", "main", "topic")).split("\n");
  await origin.git("checkout", "-q", "--detach", "main");
  await origin.git("merge", "-q", "--no-ff", "-m", "Merge", "topic");
  await origin.git("update-ref", "refs/pull/7/merge", "HEAD");
  const pull_request = { number: 7, base: { sha: base }, head: { sha: head } };
  return { name: "pull_request", payload: { pull_request }, ref: "refs/pull/7/merge" };
}

/** One job of a workflow. Artifacts land in `artifacts/` of the origin's folder. */
export async function runAction(
  origin: Project,
  trigger: Trigger,
  given: Record<string, string>,
  extraEnv: Record<string, string> = {},
) {
  assert(Object.keys(given).every((name) => name in ACTION.inputs), "action.yml lacks an input");
  const { source, bin } = await actionPath();
  const cwd = await (trigger.checkOut?.() ?? shallowCheckout(origin, trigger.ref));
  // As in a container job, where root runs on a checkout of the host's user.
  if (Deno.uid() === 0) await finish(origin.spawn(["chown", "-R", "1001", cwd]));
  const temp = await Deno.makeTempDir({ dir: origin.folder });
  await Deno.writeTextFile(join(temp, "event"), JSON.stringify(trigger.payload));
  const defaults = Object.entries(ACTION.inputs).map((
    [name, input],
  ) => [name, input.default ?? ""]);
  const inputs = { ...Object.fromEntries(defaults), "github-token": TOKEN, ...given };
  const context = new Context(inputs);
  const job = { code: 0, log: "", summary: "", uploaded: [] as string[], checkout: cwd };
  const env = {
    PATH: [join(origin.folder, "bin"), bin, Deno.env.get("PATH")].join(DELIMITER),
    NO_COLOR: "1",
    NO_JSR: "1",
    GIT_CONFIG_GLOBAL: join(origin.folder, "gitconfig"),
    REDGREEN_CACHE_DIR: join(temp, "cache"),
    RUNNER_TEMP: temp,
    GITHUB_ACTION_PATH: source,
    GITHUB_WORKSPACE: cwd,
    GITHUB_JOB: "tests",
    GITHUB_SERVER_URL: "http://github.localhost",
    GITHUB_REPOSITORY: "owner/project",
    GITHUB_EVENT_NAME: trigger.name,
    GITHUB_EVENT_PATH: join(temp, "event"),
    GITHUB_REF: trigger.ref,
    GITHUB_SHA: await origin.git("rev-parse", trigger.ref),
    GITHUB_ENV: join(temp, "env"),
    GITHUB_OUTPUT: join(temp, "output"),
    GITHUB_STEP_SUMMARY: join(temp, "summary"),
    ...extraEnv,
  };
  for (const step of ACTION.runs.steps) {
    if (job.code !== 0 && !step.if?.includes("!cancelled()")) continue;
    if (step.if && !context.holds(step.if)) continue;
    if (step.uses) {
      job.uploaded.push(...await moveArtifacts(origin, step.uses, context.fill(step.with)));
      continue;
    }
    for (const file of [env.GITHUB_OUTPUT, env.GITHUB_STEP_SUMMARY]) {
      Deno.writeTextFileSync(file, "");
    }
    const shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run!];
    const ran = await finish(
      origin.spawn(shell, { cwd, env: { ...env, ...context.fill(step.env) } }),
    );
    job.code ||= ran.code;
    job.log += ran.stdout + ran.stderr;
    job.summary += await Deno.readTextFile(env.GITHUB_STEP_SUMMARY);
    context.addOutputs(step.id, await Deno.readTextFile(env.GITHUB_OUTPUT));
  }
  const outputs = Object.entries(ACTION.outputs).map(([name, { value }]) => [name, value]);
  return { ...job, outputs: context.fill(Object.fromEntries(outputs)) };
}

/** The workflow commands in a log that the runner would obey. */
export function obeyedCommands(log: string): string[] {
  return log.replace(/^::stop-commands::(.+)$[^]*?^::\1::$/gm, "").match(/^::.*/gm) ?? [];
}

/** Returns the names of what was uploaded. */
async function moveArtifacts(origin: Project, uses: string, given: Record<string, string>) {
  const store = join(origin.folder, "artifacts");
  await Deno.mkdir(store, { recursive: true });
  if (uses.startsWith("actions/upload-artifact@")) {
    await copy(given.path, join(store, given.name), { overwrite: true });
    return [given.name];
  }
  if (!uses.startsWith("actions/download-artifact@")) return [];
  const names = [...Deno.readDirSync(store)].map(({ name }) => name)
    .filter((name) => name.startsWith(given.pattern.replace(/\*$/, "")));
  for (const name of names) {
    await Deno.mkdir(given.path, { recursive: true });
    // A single artifact gets no folder of its own.
    const target = names.length === 1 ? given.path : join(given.path, name);
    await copy(join(store, name), target, { overwrite: true });
  }
  return [];
}

/** Knows the few forms of expression that action.yml uses. */
class Context {
  readonly #values = new Map<string, string>();

  constructor(inputs: Record<string, string>) {
    this.#values.set("toJSON(inputs)", JSON.stringify(inputs));
    for (const [name, value] of Object.entries(inputs)) this.#values.set(`inputs.${name}`, value);
  }

  addOutputs(id: string | undefined, file: string): void {
    for (const [, name, , value] of file.matchAll(/^(.+?)<<(.+)\n([^]*?)\n\2$/gm)) {
      this.#values.set(`steps.${id}.outputs.${name}`, value);
    }
  }

  fill(templates: Record<string, string> = {}): Record<string, string> {
    return Object.fromEntries(
      Object.entries(templates).map(([name, text]) => [
        name,
        String(text).replace(/\$\{\{ (.+?) }}/g, (_, key) => this.#values.get(key) ?? ""),
      ]),
    );
  }

  holds(condition: string): boolean {
    return condition.replace(/^\$\{\{ | }}$/g, "").split(" && ").every((term) => {
      if (term === "!cancelled()") return true;
      const [, key, operator, literal] = /^(\S+) ([!=]=) '(.*)'$/.exec(term)!;
      return ((this.#values.get(key) ?? "") === literal) === (operator === "==");
    });
  }
}
