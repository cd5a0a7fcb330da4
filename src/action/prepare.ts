// The first step: reads the inputs and fetches the base. It has the token, and runs no test.
import { resolve } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { messageFor } from "../cli/failure.ts";
import { isPartialClone } from "../git/partial_clone.ts";
import { openRepository } from "../git/repository.ts";
import { CONFIG_FILE, parseConfig } from "../model/config_file.ts";
import { findBase } from "./base.ts";
import { annotate, isEnterpriseServer, readEvent, variable, writeOutputs } from "./github.ts";
import { History } from "./history.ts";
import { type Inputs, type RawInputs, readInputs } from "./inputs.ts";
import { type Job, JobFolder } from "./job.ts";
import { trustCheckoutAt } from "./trust.ts";

const NO_UPLOAD = "The reports are not uploaded on GitHub Enterprise Server. To keep them, give " +
  "the folder of the output report to actions/upload-artifact@v3, and set upload: false.";

export async function prepare(): Promise<number> {
  const raw: RawInputs = JSON.parse(variable("REDGREEN_INPUTS"));
  const job: Job = { inputs: readInputs({}), config: {} };
  try {
    job.inputs = readInputs(raw);
    if (isEnterpriseServer()) refuseShards(job.inputs);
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
  const hasArtifacts = !isEnterpriseServer();
  if (upload && !hasArtifacts) annotate({ level: "notice", message: NO_UPLOAD });
  await writeOutputs(variable("GITHUB_OUTPUT"), {
    folder: folder.path,
    reports: folder.reports,
    shards: folder.shards,
    artifact: hasArtifacts && (upload || shard) ? artifactName(job.inputs) : "",
    download: hasArtifacts && merge ? `${shardPrefix(job.inputs)}*` : "",
    // A shard knows only its share, so the job that merges speaks for all.
    comment: comment && !shard,
  });
  return 0;
}

function refuseShards({ merge, settings }: Inputs): void {
  if (!merge && !settings.shard) return;
  throw new RedgreenError(
    "Cannot use the inputs shard and merge on GitHub Enterprise Server, where the Action has no " +
      "artifacts. Run redgreen --shard and redgreen merge in steps of your own.",
  );
}

async function settleChange(job: Job, token: string): Promise<void> {
  const { base: baseName, head: headName = "HEAD", ...settings } = job.inputs.settings;
  const folder = resolve(settings.repo ?? ".");
  await trustCheckoutAt(folder);
  const repository = await openRepository(folder).catch(withRemedy);
  const history = new History(repository, { server: variable("GITHUB_SERVER_URL"), token });
  const head = await history.require(headName);
  const base = await findBase(history, await readEvent(), head, baseName);
  const commits = [base?.start ?? [], head].flat();
  // The next step has no token to fetch them with.
  if (await isPartialClone(repository)) {
    for (const commit of commits) {
      await history.fillIn(commit);
    }
  }
  const ends = await Promise.all(commits.map((id) => history.shortId(id)));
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
