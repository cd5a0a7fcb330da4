// RSpec.
import { join } from "@std/path";
import { isFile } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import { nearestProject } from "../../engine/manifests.ts";
import { onlyLists, type Request, type Runner, type Target } from "../../engine/runner.ts";
import { resultsOf } from "./results.ts";
import formatter from "./formatter.rb" with { type: "text" };

export const rspec: Runner = {
  name: "rspec",
  discovers: true,

  detect(file, files) {
    if (!file.endsWith("_spec.rb")) return Promise.resolve(undefined);
    const project = nearestProject(file, files, [".rspec", "spec/spec_helper.rb", "Gemfile"]) ??
      /^(.*)\/spec\//.exec(file)?.[1] ?? "";
    return Promise.resolve({ project, confidence: 2 });
  },

  describe: (request) => Promise.resolve([...startOf(request), ...filesOf(request)]),

  async run(job) {
    const { mode, project, targets, workspace: { root, scratch } } = job;
    const [plugin, log] = [join(scratch, "formatter.rb"), join(scratch, "events.jsonl")];
    await Deno.writeTextFile(plugin, formatter);
    await Deno.writeTextFile(log, "");
    await Deno.writeTextFile(
      join(scratch, "plan.tsv"),
      targets.flatMap((target) => planOf(root, target)).join("\n"),
    );
    const exit = await job.launcher.exec({
      argv: [
        ...startOf(job),
        ...["--require", plugin, "--format", "progress", "--format", "Redgreen::Formatter"],
        ...[
          "--order",
          "defined",
          "--no-drb",
          mode === "fail-fast" ? "--fail-fast" : "--no-fail-fast",
        ],
        ...onlyLists(mode) ? ["--dry-run"] : [],
        ...mode === "discover" ? [] : filesOf(job),
      ],
      cwd: join(root, project),
    });
    return resultsOf(job, await Deno.readTextFile(log), exit);
  },
};

/** Bundler has left a lock file wherever it has been used. */
function startOf({ checkout, head, options, prefix, project }: Request): string[] {
  const folder = nearestProject(`${project}/`, head, ["Gemfile"]);
  const isBundled = folder !== undefined && isFile(join(checkout, folder, "Gemfile.lock"));
  return [
    ...prefix ?? (isBundled ? ["bundle", "exec", "rspec"] : ["rspec"]),
    ...options.runnerArgs,
  ];
}

function filesOf({ project, targets }: Request): string[] {
  return targets.map(({ file }) => `./${pathWithin(`/${project}`, `/${file}`)}`);
}

/** A line for each thing to run: its file, and then a handle or a range of lines. */
function planOf(root: string, { file, tests, cases }: Target): string[] {
  const wanted = cases?.map(({ handle }) => [handle]) ??
    tests?.map(({ firstLine, lastLine }) => [firstLine, lastLine]) ?? [[]];
  return wanted.map((fields) => [join(root, file), ...fields].join("\t"));
}
