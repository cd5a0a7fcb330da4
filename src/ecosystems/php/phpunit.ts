// PHPUnit.
import { DELIMITER, join, relative } from "@std/path";
import { isFile } from "../../base/folders.ts";
import { inFolder, pathWithin, stemOf } from "../../base/paths.ts";
import type { Command } from "../../base/process.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import { inTurn } from "../../engine/in_turn.ts";
import { nearestProject } from "../../engine/manifests.ts";
import type { Job, Request, Runner, Target } from "../../engine/runner.ts";
import { sourceIn } from "../../engine/workspace_source.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import type { Source } from "../../syntax/language.ts";
import { testsIn } from "../../syntax/sources.ts";
import { CONFIGS } from "./conventions.ts";
import { LOGS, resultsOf } from "./results.ts";
import { php } from "./syntax/php.ts";
import prepended from "./prepended.php" with { type: "text" };

export const phpunit: Runner = {
  name: "phpunit",
  discovers: true,

  async detect(file, files) {
    if (!file.endsWith(".php") || !/\bclass\s+\w+\s+extends\b/.test(await files.text(file) ?? "")) {
      return undefined;
    }
    const project = nearestProject(file, files, CONFIGS) ??
      nearestProject(file, files, ["composer.json"]);
    return { project: project ?? "", confidence: project === undefined ? 1 : 2 };
  },

  describe: (request) =>
    Promise.resolve([...startOf(request), ...request.targets.map((each) => pathOf(request, each))]),

  // Before version 10, it takes one file at a time.
  run: (job) =>
    job.mode === "discover"
      ? discover(job)
      : inTurn(job.targets, job.mode === "fail-fast", (target) => runFile(job, target)),
};

function startOf({ checkout, head, options, prefix, project }: Request): string[] {
  const folder = nearestProject(`${project}/`, head, ["composer.json"]) ?? project;
  const own = inFolder(folder, "vendor/bin/phpunit");
  const start = isFile(join(checkout, own))
    ? ["php", relative(`/${project}`, `/${own}`)]
    : ["phpunit"];
  return [...prefix ?? start, ...options.runnerArgs];
}

function pathOf({ project }: Request, { file }: Target): string {
  return `./${pathWithin(`/${project}`, `/${file}`)}`;
}

function commandFor(job: Job, args: string[]): Command {
  const argv = [
    ...startOf(job),
    "--no-coverage",
    "--do-not-cache-result",
    "--order-by=default",
    ...args,
  ];
  return { argv, cwd: join(job.workspace.root, job.project) };
}

async function runFile(job: Job, target: Target): Promise<Results> {
  const folder = await Deno.makeTempDir({ dir: job.workspace.scratch });
  await Deno.writeTextFile(join(folder, "prepended.php"), prepended);
  await Deno.writeTextFile(
    join(folder, "redgreen.ini"),
    `auto_prepend_file='${join(folder, "prepended.php")}'\n`,
  );
  const source = await sourceIn(job, php, target.file);
  const exit = await job.launcher.exec({
    ...commandFor(job, [
      ...["--log-junit", join(folder, LOGS.junit), "--log-teamcity", join(folder, LOGS.teamcity)],
      ...filterFor(target, source),
      pathOf(job, target),
    ]),
    // An empty entry stands for the usual folder.
    env: { PHP_INI_SCAN_DIR: [job.launcher.env.PHP_INI_SCAN_DIR, folder].join(DELIMITER) },
  });
  return resultsOf(job, target.file, source, folder, exit);
}

function filterFor({ tests, cases }: Target, source: Source | undefined): string[] {
  if (!cases && (!tests || tests.some(({ generates }) => generates))) return [];
  const methodOf = (name: string): string => name.slice(name.indexOf("::") + 2);
  const wanted = new Set(
    (cases?.map(({ test }) => test) ?? tests!.map(({ name }) => name)).map(methodOf),
  );
  // A test is skipped unless those that it depends on have run.
  const needed = new Set<string>();
  const uses = new Map(
    testsIn(source).map(({ definition, alsoUses = [] }) => [methodOf(definition.name), alsoUses]),
  );
  for (const method of wanted) {
    for (const used of uses.get(method) ?? []) {
      if (uses.has(used)) wanted.add(used), needed.add(used);
    }
  }
  const whole = [...cases ? needed : wanted].map((method) => `${method}(?: with data set .*)?`);
  const exact = (cases ?? []).map(({ name }) =>
    methodOf(name).replace(/[^\w #\x80-\uffff]/g, "\\$&")
  );
  // A data provider that throws is matched by its message.
  const invalid = [...wanted].map((method) => `${method} is invalid.*`);
  return ["--filter", `/::(?:${[...whole, ...exact, ...invalid].join("|")})$/s`];
}

async function discover(job: Job): Promise<Results> {
  const exit = await job.launcher.exec(commandFor(job, ["--list-tests"]));
  if (exit.code !== 0) return { cases: [], problems: [], ended: abnormalEnd(exit) };
  const files = Map.groupBy(job.targets, ({ file }) => stemOf(file));
  const cases = [...exit.stdout.matchAll(/^ - (?:\w+\\)*((\w+)::\w+)(.*)/gm)].flatMap((
    [, test = "", type = "", row],
  ) =>
    (files.get(type) ?? []).map(({ file }): CaseResult => ({
      file,
      test,
      name: row ? `${test} with data set ${row}` : test,
      status: "listed",
    }))
  );
  return { cases, problems: [] };
}
