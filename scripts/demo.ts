// Builds a small repository from a fixture, and runs the real check on it.
// Arguments name another redgreen to run, such as a compiled one.
import { copy } from "@std/fs/copy";
import { join } from "@std/path";
import { Git } from "../src/git/git.ts";
import type { Report } from "../src/model/report.ts";
import { putDenoOnPath, ROOT } from "./tools.ts";

const PERMISSIONS = ["--allow-run", "--allow-read", "--allow-write", "--allow-env"];

async function buildRepository(folder: string): Promise<void> {
  const git = Git.isolated(folder, join(folder, ".git"))
    .with({ GIT_WORK_TREE: folder }, ["user.name=demo", "user.email=demo@example.invalid"]);
  await git.run(["init", "-q"]);
  for (
    const [side, message] of [["base", "Add discounts"], ["head", "Cap the discount"]] as const
  ) {
    await copy(join(ROOT, "fixtures", "demo", side), folder, { overwrite: true });
    await git.run(["add", "-A"]);
    await git.run(["commit", "-q", "-m", message]);
  }
}

async function demonstrate(folder: string): Promise<boolean> {
  const [repository, json] = [join(folder, "shop"), join(folder, "report.json")];
  await Deno.mkdir(repository);
  await buildRepository(repository);
  const [program, ...start] = Deno.args.length > 0
    ? Deno.args
    : [Deno.execPath(), "run", "-q", ...PERMISSIONS, join(ROOT, "main.ts")];
  const options = ["--repo", repository, "--format", "text", "--json", json, "--no-cache", "-q"];
  await new Deno.Command(program!, { args: [...start, "check", "HEAD", ...options] }).spawn()
    .status;
  // One of the demo's tests proves nothing, so the gate is meant to fail: look at the verdicts.
  const { tests }: Report = JSON.parse(await Deno.readTextFile(json));
  return tests.map(({ verdict }) => verdict).sort().join() === "caught,needs-build,not-caught";
}

putDenoOnPath();
const folder = await Deno.makeTempDir({ prefix: "redgreen-demo-" });
const isAsMeant = await demonstrate(folder).finally(() => Deno.remove(folder, { recursive: true }));
Deno.exit(isAsMeant ? 0 : 1);
