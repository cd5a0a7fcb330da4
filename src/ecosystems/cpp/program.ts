// Runs the planned tests of one test program.
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { ownersAmong } from "../../engine/cases.ts";
import { abnormalEnd } from "../../engine/ending.ts";
import { inTurn } from "../../engine/in_turn.ts";
import { MalformedXml, readCases } from "../../engine/junit/xml.ts";
import { type Job, onlyLists, type Target } from "../../engine/runner.ts";
import { sourceIn } from "../../engine/workspace_source.ts";
import type { CaseResult, Results } from "../../model/results.ts";
import { definitionsIn } from "../../syntax/sources.ts";
import type { Program } from "./build.ts";
import { isForCmake } from "./configure.ts";
import { frameworkOf, type Start } from "./frameworks.ts";
import { cpp } from "./syntax/cpp.ts";

export function runProgram(job: Job, program: Program): Promise<Results> {
  return inTurn(
    program.targets,
    job.mode === "fail-fast",
    (target) => runFile(job, program, target),
  );
}

async function runFile(
  job: Job,
  { path, args, cwd, env }: Program,
  target: Target,
): Promise<Results> {
  const { file } = target;
  const report = join(job.workspace.scratch, "report.xml");
  const start: Start = async (args) => {
    await Deno.remove(report).catch(ifMissing);
    const exit = await job.launcher.exec({ argv: [...job.prefix ?? [], path, ...args], cwd, env });
    const reported = await Deno.open(report).then(({ readable }) => readCases(readable))
      .catch((error) => error instanceof MalformedXml ? undefined : ifMissing(error));
    return { exit, reported };
  };
  const framework = frameworkOf(await Deno.readTextFile(join(job.workspace.root, file)));
  // Pruning may have left no test.
  if (!framework) return { cases: [], problems: [] };
  const listed = await framework.list(file, report, start);
  if (!listed) {
    return {
      cases: [],
      problems: [],
      ended: { kind: "crash", message: "the test program did not list its tests" },
    };
  }

  const definitions = definitionsIn(await sourceIn(job, cpp, file));
  const owners = ownersAmong([{ path: file, definitions }]);
  const chosen = listed.flatMap(({ name, test, line }): CaseResult[] => {
    const isOnlyCase = name === test.replace("::", ".");
    const result: CaseResult = {
      file,
      name: isOnlyCase ? test : name,
      test,
      handle: name,
      status: "listed",
    };
    const own = owners(result);
    const isPlanned = target.cases?.some((each) => each.handle === name) ??
      target.tests?.some((each) => each.name === own?.name) ?? (own || definitions.length === 0);
    return isPlanned ? [{ ...result, line: own?.line ?? line }] : [];
  });
  if (chosen.length === 0 || onlyLists(job.mode)) return { cases: chosen, problems: [] };

  const own = job.options.runnerArgs.filter((word) => !isForCmake(word));
  const { exit, reported } = await start([
    ...framework.argumentsFor(chosen.map(({ handle }) => handle!), report, args),
    ...own,
  ]);
  const names = listed.map(({ name }) => name);
  const cases = chosen.map((result) => ({
    ...result,
    ...framework.outcomeOf(result.handle!, reported ?? [], names),
  }));
  const hasFailed = cases.some(({ status }) => status === "failed");
  if (reported && !exit.signal && (exit.code === 0 || hasFailed)) return { cases, problems: [] };
  // The report comes last, and a sanitizer objects later still. Any test may be to blame.
  const suspects = cases.map((each): CaseResult =>
    /listed|passed/.test(each.status) ? { ...each, status: "started" } : each
  );
  return { cases: suspects, problems: [], ended: abnormalEnd(exit) };
}
