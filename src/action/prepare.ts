// The first step: reads the inputs and fetches the base. It has the token, and runs no test.
import { resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { messageFor } from "../cli/failure.ts";
import { openRepository } from "../git/repository.ts";
import { CONFIG_FILE, parseConfig } from "../model/config_file.ts";
import { findBase } from "./base.ts";
import { readEvent, variable, writeOutputs } from "./github.ts";
import { History } from "./history.ts";
import { type Inputs, type RawInputs, readInputs } from "./inputs.ts";
import { type Job, JobFolder } from "./job.ts";

export async function prepare(): Promise<number> {
  const raw: RawInputs = JSON.parse(variable("REDGREEN_INPUTS"));
  const job: Job = { inputs: readInputs({}), config: {} };
  try {
    job.inputs = readInputs(raw);
    if (!job.inputs.merge) await settleChange(job, raw["github-token"] ?? "");
  } catch (error) {
    // The next step reports it like any other outcome.
    job.error = messageFor(error);
  }
  const folder = new JobFolder(
    await Deno.makeTempDir({ dir: variable("RUNNER_TEMP"), prefix: "redgreen-" }),
  );
  await folder.write(job);
  const { comment, upload, merge, settings: { shard } } = job.inputs;
  await writeOutputs(variable("GITHUB_OUTPUT"), {
    folder: folder.path,
    reports: folder.reports,
    shards: folder.shards,
    artifact: (upload || shard) ? artifactName(job.inputs) : "",
    download: merge ? `${shardPrefix(job.inputs)}*` : "",
    // A shard knows only its share, so the job that merges speaks for all.
    comment: comment && !shard,
  });
  return 0;
}

async function settleChange(job: Job, token: string): Promise<void> {
  const { base: baseName, head: headName = "HEAD", ...settings } = job.inputs.settings;
  const repository = await openRepository(resolve(settings.repo ?? ".")).catch(withRemedy);
  const history = new History(repository, { server: variable("GITHUB_SERVER_URL"), token });
  const head = await history.require(headName);
  const base = await findBase(history, await readEvent(), head, baseName);
  const ends = await Promise.all([base?.start ?? [], head].flat().map((id) => history.shortId(id)));
  // The start is exact already, and a shallow clone could not show that it is a merge base.
  job.inputs.settings = { ...settings, range: ends.join(".."), exactBase: true };
  const config = base && await history.read(base.tip, CONFIG_FILE);
  if (config) job.config = await parseConfig(config, repository.root);
}

function withRemedy(error: unknown): never {
  if (!(error instanceof RedgreenError)) throw error;
  throw new RedgreenError(
    `${error.message}\nIn a workflow, --repo is the input working-directory. ` +
      "actions/checkout must come first, and in a container it needs git to be installed.",
  );
}

function shardPrefix({ name }: Inputs): string {
  return `${name || "redgreen"}-shard-`;
}

/** The jobs of a matrix would clash over one fixed name. */
function artifactName(inputs: Inputs): string {
  const { name, settings: { shard } } = inputs;
  if (shard) return `${shardPrefix(inputs)}${shard.replace("/", "-of-")}`;
  return name || `redgreen-${variable("GITHUB_JOB")}-${crypto.randomUUID().slice(0, 8)}`;
}
