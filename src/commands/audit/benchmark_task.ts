// Turns a proven fix into a task in the form that SWE-bench uses.
import { basename, join } from "@std/path";
import { pathWithin } from "../../base/paths.ts";
import type { Change } from "../../change/change.ts";
import { bySuite } from "../../change/plan.ts";
import { PlannedTests } from "../../change/planned_tests.ts";
import { readChange } from "../../change/read_change.ts";
import { Suites } from "../../change/suites.ts";
import { fixIn, withoutFix } from "../../change/without_fix.ts";
import { observeTests } from "../../check/check.ts";
import { BenchPool } from "../../engine/bench_pool.ts";
import { type Context, contextOf, type Controls } from "../../engine/context.ts";
import { writeVariant } from "../../engine/variant.ts";
import type { Repository } from "../../git/repository.ts";
import type { Store } from "../../git/store.ts";
import type { AuditRow } from "../../model/audit.ts";
import type { Verdict } from "../../model/report.ts";
import { judgeCase } from "../../model/verdict.ts";
import { testsIn } from "../../syntax/sources.ts";
import { Storage } from "../../workspace/storage.ts";
import type { Task } from "../task.ts";

export interface BenchmarkTask {
  repo: string;
  instance_id: string;
  base_commit: string;
  patch: string;
  test_patch: string;
  problem_statement: string;
  created_at: string;
  /** Each is a list of test ids, as a string of JSON. */
  FAIL_TO_PASS: string;
  PASS_TO_PASS: string;
}

/** Runs the changed test files whole, and at least twice a side. Undefined if no steady test catches the fix. */
export async function benchmarkTask(
  task: Task,
  { commit, date, report }: AuditRow,
  controls: Controls,
): Promise<BenchmarkTask | undefined> {
  const { repository } = task;
  const own = report.tests.filter(({ role, verdict }) =>
    verdict === "caught" || (role !== "affected" && role !== "context")
  );
  const context = contextOf({
    ...task,
    options: { ...task.options, test: [], repeat: Math.max(2, task.options.repeat) },
  }, controls);
  await using storage = await Storage.open(repository, context.options);
  const change = await readChange(context, storage);
  const { failing, passing } = await idsOf(
    context,
    storage,
    change,
    new Set(own.map(({ file }) => file)),
  );
  if (failing.length === 0) return undefined;

  const red = await withoutFix(change, fixIn(change));
  // A file's later text holds what only our own run needs.
  const edits = red.edits.filter((edit, index) =>
    "entry" in edit ||
    red.edits.findIndex((other) => "text" in other && other.path === edit.path) === index
  );
  const withTests = await writeVariant(storage.store, change.head, { ...red, edits });
  const repo = await nameOf(repository);
  return {
    repo,
    instance_id: `${repo.replace("/", "__")}-${commit.slice(0, 12)}`,
    base_commit: report.change!.base,
    patch: await patchOf(storage.store, withTests, change.head.id),
    test_patch: await patchOf(storage.store, change.base.id, withTests),
    problem_statement:
      (await repository.git.run(["log", "-1", "--no-show-signature", "--format=%B", commit, "--"]))
        .trim(),
    created_at: new Date(date).toISOString().replace(".000", ""),
    FAIL_TO_PASS: JSON.stringify(failing),
    PASS_TO_PASS: JSON.stringify(passing),
  };
}

/** JSON holds only Unicode, so where a file has another encoding, the patch is a binary one. */
async function patchOf({ git, folder }: Store, from: string, to: string): Promise<string> {
  const args = ["diff-tree", "-p", "--binary", "--no-renames", from, to];
  let patch = await git.run(args);
  if (!patch.isWellFormed()) {
    const attributes = join(folder, "all-binary");
    await Deno.writeTextFile(attributes, "* -diff\n");
    patch = await git.with({}, [`core.attributesFile=${attributes}`]).run(args);
  }
  return patch && `${patch}\n`;
}

async function idsOf(
  context: Context,
  storage: Storage,
  change: Change,
  files: Set<string>,
): Promise<{ failing: string[]; passing: string[] }> {
  const whole = new PlannedTests();
  for (const path of files) {
    whole.addFile(path, await change.sources.head.get(path), {
      role: "affected",
      why: "its file changed",
    });
  }
  const { planned } = await bySuite(
    new Suites(context.ecosystems, change.head, context.options),
    whole,
  );
  // Where we prune what does not build, a plain run of the file fails as a whole.
  const blocked = new Set<string>();
  await using pool = new BenchPool(context, storage, change, ({ results }) => {
    for (const file of results.problems.flatMap(({ blocks }) => blocks)) blocked.add(file);
    return Promise.resolve();
  });
  const supported = await context.ecosystems.withAuditSupport(change.head);
  const verdicts = new Map<string, Set<Verdict>>();
  for (const each of planned) {
    const { runner, project } = each.suite;
    const auditSupport = supported.find(({ runners }) => runners.includes(runner))?.auditSupport;
    const { tests } = runner.indivisible
      ? { tests: [] }
      : await observeTests(pool.about(), change, [each]);
    const { tools } = await pool.notes();
    for (const { file, line, name: test, note, cases } of tests) {
      const declaration = testsIn(await change.sources.head.get(file)).find(({ definition }) =>
        definition.line === line
      );
      for (const seen of cases) {
        const logged = {
          runner: runner.name,
          file: pathWithin(`/${project}`, `/${file}`)!,
          name: seen.name,
          test,
          declaration,
          tools,
        };
        const id = auditSupport ? auditSupport.logName(logged) : seen.name;
        const { verdict } = judgeCase(seen, false);
        const isSound = verdict !== "not-caught" || !(note || blocked.has(file));
        if (id !== undefined) {
          verdicts.set(id, new Set(verdicts.get(id)).add(isSound ? verdict : "did-not-run"));
        }
      }
    }
  }
  // One id can stand for several cases, and is only as steady as all of them.
  const having = (...allowed: Verdict[]): string[] =>
    [...verdicts].filter(([, seen]) => seen.isSubsetOf(new Set(allowed))).map(([id]) => id);
  const passing = having("not-caught");
  return {
    passing,
    failing: having("caught", "needs-build", "not-caught").filter((id) => !passing.includes(id)),
  };
}

/** `owner/name` as the remote has it, or else the checkout's own name. */
async function nameOf({ git, root }: Repository): Promise<string> {
  const { stdout } = await git.attempt(["config", "remote.origin.url"]);
  return /[:/]([^/:@\s]+\/[^/\s]+?)(\.git)?\/?\s*$/.exec(stdout)?.[1] ?? basename(root);
}
