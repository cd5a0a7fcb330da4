// Builds the programs that hold some test files, and learns from CTest how each is started.
import { dirname, join, resolve } from "@std/path";
import { StartFailure } from "../../base/errors.ts";
import { lookAt } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { lastLines } from "../../base/words.ts";
import type { Job, Target } from "../../engine/runner.ts";
import type { Problem, Results } from "../../model/results.ts";
import { configure } from "./configure.ts";
import { kinds } from "./conventions.ts";
import { problemsIn } from "./problems.ts";

/** A test program, and what to run of it. */
export interface Program {
  path: string;
  /** What CTest gives it, and where. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
  targets: Target[];
}

/** As CMake's file API describes a target. */
interface CmakeTarget {
  id: string;
  name: string;
  type: string;
  artifacts?: { path: string }[];
  sources: { path: string }[];
  dependencies?: { id: string }[];
}

/** As `ctest --show-only` describes a test. */
interface Registered {
  command?: string[];
  properties?: { name: string; value: string | string[] }[];
}

const NOT_THE_PRODUCT = /(^|[/_-])(example|sample|demo|bench|fuzz|doc|third|extern|vendor)/i;

export async function build(
  job: Job,
): Promise<{ programs: Program[] } & Pick<Results, "problems" | "tools">> {
  const { launcher, project, workspace: { root, state } } = job;
  const folder = join(state, `cmake ${encodeURIComponent(project)}`.replace(/[ %]/g, "-"));
  const failed = async (exit: Exit): Promise<{ programs: []; problems: Problem[] }> => {
    if (!job.workspace.isHead) return { programs: [], problems: await problemsIn(job, exit) };
    throw new StartFailure(
      `Cannot build the tests: cmake ${
        exit.timedOut ? "ran out of time" : `exited with status ${exit.code}`
      }`,
      "Configure the checkout in build/, whose options are then used, or give options after --, as in -- -DNAME=VALUE.",
      lastLines(`${exit.stdout}\n${exit.stderr}`, 12),
    );
  };
  let exit = await configure(job, folder);
  if (exit.stderr.includes("Cannot find source file") && await addEmptyFiles(job)) {
    exit = await configure(job, folder);
  }
  if (exit.code !== 0) return failed(exit);

  const { all, version } = await targetsIn(folder);
  const filesOf = ({ sources }: CmakeTarget): string[] =>
    sources.flatMap(({ path }) => pathWithin(root, resolve(root, project, path)) ?? []);
  const holders = Map.groupBy(
    job.targets,
    ({ file }) => programWith(all, (each) => filesOf(each).includes(file)),
  );
  const problems = (holders.get(undefined) ?? []).map(({ file }) => ({
    message: "no program that CMake builds holds it",
    blocks: [file],
  }));
  holders.delete(undefined);
  if (holders.size === 0) return { programs: [], problems };
  // A test may start one of the product's programs, which must then not be left from another variant.
  const product = all.filter((each) =>
    /^(EXECUTABLE|MODULE_LIBRARY)$/.test(each.type) && filesOf(each).length > 0 &&
    !filesOf(each).some((file) => kinds.isTestPath(file) || NOT_THE_PRODUCT.test(file))
  );
  const names = [...holders.keys(), ...product].map((each) => each!.name);
  const jobs = String(navigator.hardwareConcurrency);
  exit = await launcher.build({
    argv: ["cmake", "--build", folder, "--parallel", jobs, "--target", ...names],
    cwd: root,
    env: { LC_ALL: "C" },
  });
  if (exit.code !== 0) return failed(exit);

  const shown = await launcher.build({
    argv: ["ctest", "--show-only=json-v1"],
    cwd: folder,
    quiet: true,
  });
  const registered: Registered[] = shown.code === 0 ? JSON.parse(shown.stdout).tests : [];
  const programs = [...holders].map(([holder, targets]) => ({
    ...startOf(resolve(folder, holder!.artifacts![0]!.path), registered),
    targets,
  }));
  return { programs, problems, tools: { cmake: version } };
}

/** The tests' own CMakeLists.txt may list a file that the fix adds. An empty one supplies no name. */
async function addEmptyFiles({ fix, workspace: { root } }: Job): Promise<boolean> {
  const missing = fix.map(({ path }) => join(root, path)).filter((path) =>
    /\.[ch]\w*$/.test(path) && !lookAt(path)
  );
  for (const path of missing) {
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, "");
  }
  return missing.length > 0;
}

async function targetsIn(folder: string): Promise<{ all: CmakeTarget[]; version: string }> {
  const reply = join(folder, ".cmake/api/v1/reply");
  const read = async <Shape>(name: string): Promise<Shape> =>
    JSON.parse(await Deno.readTextFile(join(reply, name)));
  type Link = { jsonFile: string };
  const newest = [...Deno.readDirSync(reply)].map(({ name }) => name).filter((name) =>
    name.startsWith("index-")
  ).sort().at(-1)!;
  const index = await read<
    { cmake: { version: { string: string } }; reply: { "codemodel-v2": Link } }
  >(newest);
  const model = await read<{ configurations: { targets: Link[] }[] }>(
    index.reply["codemodel-v2"].jsonFile,
  );
  const all = await Promise.all(
    model.configurations[0]!.targets.map(({ jsonFile }) => read<CmakeTarget>(jsonFile)),
  );
  return { all, version: index.cmake.version.string };
}

/** The smallest program that is, or links, such a target. */
function programWith(
  all: CmakeTarget[],
  fits: (target: CmakeTarget) => boolean,
): CmakeTarget | undefined {
  const ids = all.filter(fits).map(({ id }) => id);
  const programs = all.filter(({ type }) => type === "EXECUTABLE").toSorted((a, b) =>
    a.sources.length - b.sources.length
  );
  return programs.find(fits) ??
    programs.find(({ dependencies = [] }) => dependencies.some(({ id }) => ids.includes(id)));
}

function startOf(path: string, registered: Registered[]): Omit<Program, "targets"> {
  const { command = [], properties = [] } =
    registered.find(({ command }) => command?.[0] === path) ?? {};
  const valuesOf = (property: string): string[] =>
    properties.filter(({ name }) => name === property).flatMap(({ value }) => value);
  const env = Object.fromEntries(valuesOf("ENVIRONMENT").map((pair) => pair.split(/=(.*)/s, 2)));
  return {
    path,
    args: command.slice(1),
    cwd: valuesOf("WORKING_DIRECTORY")[0] ?? dirname(path),
    env,
  };
}
