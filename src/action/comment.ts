// The third step: keeps one comment on the pull request up to date, through `gh`.
import { RedgreenError } from "../base/errors.ts";
import { firstLine } from "../base/words.ts";
import { annotate, fitted, readEvent, variable } from "./github.ts";
import { JobFolder } from "./job.ts";

const LARGEST_COMMENT = 65_536;
const PAGE_SIZE = 100;

interface Comment {
  id: number;
  body?: string;
  user: { login: string } | null;
}

export async function comment(): Promise<number> {
  const number = (await readEvent()).pull_request?.number;
  if (number === undefined) return 0;
  const folder = new JobFolder(variable("REDGREEN_JOB"));
  const marker = `<!-- redgreen report: ${(await folder.read()).inputs.name || "redgreen"} -->\n`;
  const markdown = await Deno.readTextFile(folder.files.markdown);
  const body = marker + fitted(markdown, LARGEST_COMMENT - marker.length);
  const issues = `repos/${variable("GITHUB_REPOSITORY")}/issues`;
  try {
    const ours = await findComment(`${issues}/${number}/comments`, marker.trim());
    if (!ours) await api("POST", `${issues}/${number}/comments`, { body });
    else if (ours.body !== body) await api("PATCH", `${issues}/comments/${ours.id}`, { body });
  } catch (error) {
    if (!(error instanceof RedgreenError)) throw error;
    annotate({ level: "warning", message: `${error.message} The report is in the job summary.` });
  }
  return 0;
}

/** Anyone can paste the marker, so the author must be ours too. */
async function findComment(path: string, marker: string): Promise<Comment | undefined> {
  const login = await ownLogin();
  for (let page = 1;; page++) {
    const comments = await api<Comment[]>("GET", `${path}?per_page=${PAGE_SIZE}&page=${page}`);
    const ours = comments.find(({ user, body }) =>
      (user?.login === login || user?.login === `${login}[bot]`) && body?.startsWith(marker)
    );
    if (ours || comments.length < PAGE_SIZE) return ours;
  }
}

/** The REST API does not tell an app's token who it is. */
async function ownLogin(): Promise<string> {
  type Answer = { data?: { viewer?: { login?: string } } };
  const answer = await api<Answer>("POST", "graphql", { query: "{ viewer { login } }" })
    .catch(() => undefined);
  return answer?.data?.viewer?.login ?? "github-actions[bot]";
}

async function api<Answer>(method: string, path: string, payload?: object): Promise<Answer> {
  const child = startGh(["api", "--method", method, path, ...payload ? ["--input", "-"] : []]);
  const input = new Blob(payload ? [JSON.stringify(payload)] : []).stream();
  // Where gh stops reading, its exit status says why.
  const [output] = await Promise.all([child.output(), input.pipeTo(child.stdin).catch(() => {})]);
  const decoder = new TextDecoder();
  if (output.success) return JSON.parse(decoder.decode(output.stdout));
  throw new RedgreenError(
    `Cannot comment: ${firstLine(decoder.decode(output.stderr))}. It takes the permission ` +
      '"pull-requests: write", which a pull request from a fork does not get.',
  );
}

function startGh(args: string[]): Deno.ChildProcess {
  const token = Deno.env.get("REDGREEN_TOKEN") ?? "";
  const host = new URL(variable("GITHUB_SERVER_URL")).host;
  const env = { GH_HOST: host, GH_TOKEN: token, GH_ENTERPRISE_TOKEN: token, CLICOLOR_FORCE: "0" };
  try {
    return new Deno.Command("gh", { args, env, stdin: "piped", stdout: "piped", stderr: "piped" })
      .spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new RedgreenError("Cannot comment: gh is not on PATH. Install the GitHub CLI.");
  }
}
