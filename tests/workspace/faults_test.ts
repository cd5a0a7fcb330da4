import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { dirname, join } from "@std/path";
import { lookAt } from "../../src/base/folders.ts";
import { assertGone, until } from "../base/processes.ts";
import { finish, Project } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";
import { CMD, fixedProject, REDGREEN } from "./shell_project.ts";

const test = testWith("sh");

/**
 * Waits, with a child of its own, for as long as the file that HOLD names exists. It first prints
 * more than a pipe holds, so that redgreen has by then finished starting it.
 */
const HOLDS = `if [ -n "$HOLD" ]; then
  head -c 1000000 /dev/zero
  sleep 300 & touch stray; echo $$ $! > "$HOLD.new"; mv "$HOLD.new" "$HOLD"
  while [ -e "$HOLD" ]; do sleep 0.1; done
fi`;

async function startHeld(project: Project) {
  const hold = join(project.folder, "hold");
  const child = project.start(["-q", "--cmd", CMD], { env: { HOLD: hold } });
  const finished = finish(child);
  const reached = () => until(() => lookAt(hold) !== undefined);
  await reached();
  const pids = (await Deno.readTextFile(hold)).trim().split(" ").map(Number);
  return { child, finished, pids, reached, release: () => Deno.remove(hold) };
}

async function assertPasses(project: Project, env: Record<string, string> = {}) {
  const { code, stderr } = await finish(project.start(["--cmd", CMD], { env }));
  assertEquals(code, 0, stderr);
}

function cachedIn(project: Project): string[] {
  const root = join(project.folder, "cache");
  return [...Deno.readDirSync(root)].filter(({ isFile }) => !isFile)
    .map(({ name }) => join(root, name));
}

test("a signal ends every process, and the next run is as good as the first", async (t) => {
  await using project = await fixedProject("test ! -e stray", HOLDS);
  const before = await snapshotOf(project.root);
  for (const [signal, status] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGKILL", 137]] as const) {
    await t.step(signal, async () => {
      const { child, finished, pids, release } = await startHeld(project);
      child.kill(signal);
      const { code, stdout } = await finished;
      assertEquals([code, stdout], [status, ""]);
      await assertGone(pids);
      await release();
    });
  }
  await assertPasses(project);
  assertEquals(await snapshotOf(project.root), before);
});

test("a second run and a clean leave a running check alone", async () => {
  await using project = await fixedProject(HOLDS);
  const { finished, reached, release } = await startHeld(project);
  await assertPasses(project);
  assertEquals((await project.run("clean", "--all")).code, 0);
  await release();
  await reached();
  await release();
  assertEquals((await finished).code, 0);
  await project.run("clean");
  assertEquals([...Deno.readDirSync(join(project.folder, "cache"))], []);
});

test("a damaged cache mends itself, is private, and no link leads out of it", async () => {
  await using project = await fixedProject();
  await project.write({ "../outside/mine": "mine", "../cache/other-0123456789abcdef/a": "a" });
  const outside = join(project.folder, "outside");
  const before = await snapshotOf(outside);
  await assertPasses(project);
  const folder = cachedIn(project).find((path) => path.includes("project-"))!;
  const damages = [
    'find . -type f | while read -r f; do echo rubbish > "$f"; done; chmod 777 .',
    `rm -rf *; ln -s '${outside}' green; ln -s '${outside}' store; touch red; mkdir red.lock size`,
    `here=$PWD; cd ..; rm -rf "$here"; ln -s '${outside}' "$here"`,
  ];
  for (const damage of damages) {
    await finish(project.spawn(["sh", "-c", damage], { cwd: folder }));
    await assertPasses(project);
    assertEquals(lookAt(folder)!.mode! & 0o777, 0o700);
  }
  await Deno.symlink(outside, join(folder, "green", "state", "link"));
  await project.run("clean", "--all");
  assertEquals(cachedIn(project), [join(project.folder, "cache", "other-0123456789abcdef")]);
  assertEquals(await snapshotOf(outside), before);
});

test("the cache drops what is stale, and the least recently used beyond its limit", async () => {
  await using project = await fixedProject();
  const root = join(project.folder, "cache");
  const others = { recent: [1, 6], older: [2, 6], small: [3, 1], stale: [40, 0] };
  for (const [name, [days, megabytes]] of Object.entries(others)) {
    const folder = `../cache/${name}-0123456789abcdef`;
    const lock = `${folder}.redgreen-lock`;
    await project.write({ [`${folder}/size`]: String(megabytes! * 2 ** 20), [lock]: "" });
    const usedAt = new Date(Date.now() - days! * 86_400_000);
    await Deno.utime(project.path(lock), usedAt, usedAt);
  }
  const names = () => cachedIn(project).map((path) => path.slice(root.length + 1, -17)).sort();
  await assertPasses(project, { REDGREEN_CACHE_MB: "10" });
  assertEquals(names(), ["project", "recent", "small"]);
  await assertPasses(project, { REDGREEN_CACHE_MB: "0" });
  assertEquals(names(), []);
});

test("without a usable home the workspaces are temporary, and a bad choice is refused", async () => {
  await using project = await fixedProject();
  const TMPDIR = join(project.folder, "tmp");
  await Deno.mkdir(TMPDIR);
  await project.write({ "../.cache": "in the way", "../Library": "in the way" });
  const info = await finish(project.spawn([Deno.execPath(), "info", "--json"]));
  const { denoDir: DENO_DIR } = JSON.parse(info.stdout);
  for (const HOME of ["", project.folder, project.root]) {
    await assertPasses(project, {
      HOME,
      TMPDIR,
      DENO_DIR,
      XDG_CACHE_HOME: "",
      REDGREEN_CACHE_DIR: "",
    });
  }
  assertEquals([...Deno.readDirSync(TMPDIR)], []);
  await Deno.symlink(project.root, join(project.folder, "link"));
  for (const REDGREEN_CACHE_DIR of ["/dev/null/cache", join(project.folder, "link", "cache")]) {
    const { code, stderr } = await finish(project.start([], { env: { REDGREEN_CACHE_DIR } }));
    assertEquals(code, 2);
    assertStringIncludes(stderr, "Set REDGREEN_CACHE_DIR to a folder of your own");
  }
  assert(!lookAt(project.path("cache")) && !lookAt(project.path(".cache")));
});

test("a run after which nothing more can be written gives no verdict", async () => {
  await using project = await fixedProject();
  // A limit on the size of files fails a write as a full disk does.
  const shell = ["sh", "-c", `trap '' XFSZ; ulimit -f 32; exec "$@"`, "sh"];
  const env = { REDGREEN_CACHE_DIR: join(project.folder, "cache") };
  const limited = await finish(project.spawn([...shell, ...REDGREEN, "--cmd", CMD], { env }));
  assertEquals([limited.code, limited.stdout], [2, ""]);
  assertStringIncludes(limited.stderr, "Free some space");
  await assertPasses(project);
});

test("a build cache lasts from run to run, unless a file in it was cut short", async () => {
  const built = "../../state/built";
  await using project = await fixedProject(
    `test -e ${built} || { echo whole >${built}; echo >>"$BUILDS"; }`,
    `grep -q whole ${built}`,
  );
  const BUILDS = join(project.folder, "builds");
  await assertPasses(project, { BUILDS });
  await assertPasses(project, { BUILDS });
  assertEquals(lookAt(BUILDS)!.size, 2);
  await Deno.truncate(join(cachedIn(project)[0]!, "green", "state", "built"), 2);
  await assertPasses(project, { BUILDS });
  assertEquals(lookAt(BUILDS)!.size, 3);
});

test("a run removes the temporary folders of a killed one, and no others", async () => {
  await using project = await fixedProject(HOLDS);
  const [TMPDIR, HOLD] = [join(project.folder, "tmp"), join(project.folder, "hold")];
  await project.write({ "../tmp/rg-notes/mine": "" });
  const names = () => [...Deno.readDirSync(TMPDIR)].map(({ name }) => name).sort();
  const child = project.start(["-q", "--no-cache", "--cmd", CMD], { env: { TMPDIR, HOLD } });
  const finished = finish(child);
  await until(() => lookAt(HOLD) !== undefined);
  const whileRunning = names();
  assert(whileRunning.length > 1);
  await assertPasses(project, { TMPDIR });
  assertEquals(names(), whileRunning);
  child.kill("SIGKILL");
  await finished;
  await assertPasses(project, { TMPDIR });
  assertEquals(names(), ["rg-notes"]);
});

testWith("python", "sh")(
  "a test can make a socket under a TMPDIR as long as that of macOS",
  async () => {
    await using project = await Project.create({ "fee.py": "FEE = 1\n" }, {
      "fee.py": "FEE = 2\n",
      "test_fee.py": `from multiprocessing.connection import Listener
from fee import FEE

def test_fee():
    with Listener():
        assert FEE == 2
`,
    });
    // Linux allows four bytes more in a socket's path.
    const TMPDIR = Deno.build.os === "linux"
      ? join(project.folder, "t").padEnd(52, "t")
      : dirname(project.folder);
    await Deno.mkdir(TMPDIR, { recursive: true });
    const { code, stdout } = await finish(project.start(["--python", PYTHON], { env: { TMPDIR } }));
    assertEquals(code, 0, stdout);
  },
);
