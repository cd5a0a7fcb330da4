// Configures a build folder of the workspace's own, as the user has configured theirs.
import { basename, join, resolve } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { followed, removeFolder } from "../../base/folders.ts";
import { fileNameOf, pathWithin } from "../../base/paths.ts";
import type { Exit } from "../../base/process.ts";
import { mentions } from "../../engine/junit/file_finder.ts";
import type { Job } from "../../engine/runner.ts";
import { refreshCopy } from "../../workspace/own_copy.ts";

type Cache = Map<string, { type: string; value: string }>;

const TOOLCHAIN =
  /^CMAKE_(BUILD_TYPE|PREFIX_PATH|TOOLCHAIN_FILE|(C|CXX)_(COMPILER|FLAGS|STANDARD))$/;
const TEST_SWITCH = /^((\w+_)?(BUILD|ENABLE|WITH)_?(UNIT_?)?|[a-z\d]+_)TEST(S|ING)?$/i;

/** The folder lasts from run to run, and CMake goes by the times of the files that differ. */
export async function configure(job: Job, folder: string): Promise<Exit> {
  const { launcher, options, project, workspace: { root } } = job;
  const cmake = (args: string[]): Promise<Exit> =>
    launcher.build({
      argv: ["cmake", "-S", join(root, project), "-B", folder, ...args],
      cwd: join(root, project),
    });
  const given = [...await usersSettings(job), ...options.runnerArgs.filter(isForCmake)];
  // A cached option would outlive a change to its default.
  const stamp = JSON.stringify([
    given,
    await Promise.all(job.head.paths.filter(isScript).map((path) => textOf(join(root, path)))),
  ]);
  const stampFile = join(folder, "redgreen-stamp");
  if (await textOf(stampFile) === stamp) return cmake([]);
  for (const path of [stampFile, join(folder, "CMakeCache.txt")]) await removeFolder(path);
  await Deno.mkdir(join(folder, ".cmake/api/v1/query"), { recursive: true });
  await Deno.writeTextFile(join(folder, ".cmake/api/v1/query/codemodel-v2"), "");
  let exit = await cmake(given);
  const off = [...await cacheIn(folder)].filter(([name, { value }]) =>
    TEST_SWITCH.test(name) && !/^(NO|SKIP|DISABLE)_/i.test(name) &&
    /^(OFF|FALSE|NO|0)$/i.test(value) && !given.some((word) => word.includes(name))
  );
  // Other such switches are those of dependencies.
  const top = await textOf(join(root, project, "CMakeLists.txt"));
  const own = off.filter(([name]) => top.includes(name));
  if (exit.code === 0 && own.length > 0) exit = await cmake(own.map(([name]) => `-D${name}=ON`));
  if (exit.code === 0) await Deno.writeTextFile(stampFile, stamp);
  return exit;
}

export function isForCmake(word: string): boolean {
  return /^-[DG]./.test(word);
}

function isScript(path: string): boolean {
  return fileNameOf(path) === "CMakeLists.txt" || path.endsWith(".cmake");
}

/** From the checkout's newest build folder: its compiler, its options and what it has fetched. */
async function usersSettings(job: Job): Promise<string[]> {
  const { checkout, head, project, workspace: { root, state } } = job;
  const source = join(checkout, project);
  const caches = [];
  for (
    const folder of ["", "build", "out/build"].flatMap((each) => foldersIn(join(source, each)))
  ) {
    const cache = await cacheIn(folder);
    const time = Number(followed(join(folder, "CMakeCache.txt"))?.mtime);
    if (resolve(cache.get("CMAKE_HOME_DIRECTORY")?.value ?? "/") === resolve(source)) {
      caches.push({
        folder,
        cache,
        time,
      });
    }
  }
  const [newest] = caches.toSorted((a, b) => b.time - a.time);
  if (!newest) return [];
  const altered = await alteredOptions(job);
  const isChosen = (name: string, type: string): boolean =>
    TOOLCHAIN.test(name) ||
    (/^(BOOL|UNINITIALIZED)$/.test(type) && !/^(CMAKE|FETCHCONTENT)_/.test(name) &&
      !mentions(altered, name));
  const settings = [...newest.cache].filter(([name, { type, value }]) =>
    value !== "" && isChosen(name, type)
  )
    .map(([name, { value }]) =>
      `-D${name}=${
        head.has(pathWithin(checkout, value) ?? "") ? value.replace(checkout, () => root) : value
      }`
    );
  for (
    const fetched of foldersIn(join(newest.folder, "_deps")).filter((each) => each.endsWith("-src"))
  ) {
    // Some libraries write to their sources as they are configured.
    const copy = join(state, "fetched", basename(fetched));
    refreshCopy(fetched, copy);
    settings.push(
      `-DFETCHCONTENT_SOURCE_DIR_${basename(fetched).slice(0, -4).toUpperCase()}=${copy}`,
    );
  }
  return settings;
}

/** The options that this variant declares otherwise than the head: the fix may be to a default. */
async function alteredOptions({ fix, head, workspace: { root } }: Job): Promise<string> {
  const altered: string[] = [];
  for (const { path } of fix.filter(({ path }) => isScript(path))) {
    const [own, atHead = ""] = [await textOf(join(root, path)), await head.text(path)];
    altered.push(
      ...(own.match(/\b(option|set)\s*\([^)]*\)/gi) ?? []).filter((command) =>
        !atHead.includes(command)
      ),
    );
  }
  return altered.join("\n");
}

function foldersIn(folder: string): string[] {
  const entries = followed(folder)?.isDirectory ? [...Deno.readDirSync(folder)] : [];
  return entries.filter(({ isDirectory }) => isDirectory).map(({ name }) => join(folder, name));
}

async function cacheIn(folder: string): Promise<Cache> {
  const entries = (await textOf(join(folder, "CMakeCache.txt"))).matchAll(
    /^([\w.-]+):(\w+)=(.*)/gm,
  );
  return new Map(entries.map(([, name = "", type = "", value = ""]) => [name, { type, value }]));
}

async function textOf(path: string): Promise<string> {
  return await Deno.readTextFile(path).catch(ifMissing) ?? "";
}
