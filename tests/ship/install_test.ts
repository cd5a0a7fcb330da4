import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { createHash } from "node:crypto";
import { basename, join, toFileUrl } from "@std/path";
import { finish, Project, ROOT } from "../support/project.ts";
import { snapshotOf } from "../support/snapshot.ts";
import { testWith } from "../support/toolchains.ts";
import { assertInstalled, assertSucceeds, pathWith, runBare } from "./bare_machine.ts";
import {
  BUGGY,
  CATCHING_TEST,
  COMMAND,
  COMMAND_WITH_PRELOAD,
  FIX,
  PRELOAD,
} from "./shell_project.ts";
import { copySource, writeProgram } from "./source_copy.ts";

const test = testWith("sh");
const ARCHIVE = `redgreen-${Deno.build.target}.tar.gz`;

function serveFolder(folder: string) {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      Deno.readFile(join(folder, basename(url)))
        .then((bytes) => new Response(bytes), () => new Response("", { status: 404 })),
  );
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

test("task install outlives the clone and the Deno that ran it", async (t) => {
  await using source = await Project.create();
  await copySource(source.root);
  await source.commit();
  const clone = join(source.folder, "a clone");
  await source.git("clone", "-q", toFileUrl(source.root).href, clone);
  // As under npx: Deno is in a cache, and not on PATH.
  const deno = join(clone, "npx-deno");
  await Deno.copyFile(Deno.execPath(), deno);
  const root = join(source.folder, "it's a root");
  await writeProgram(join(root, "lib", "redgreen", "stale"), "");
  await writeProgram(join(root, "bin", "neighbour"), "");
  const env = { PATH: await pathWith(source.folder, ["git"]), DENO_INSTALL_ROOT: root };
  await assertSucceeds(source.spawn([deno, "task", "setup"], { cwd: clone, env: { NO_JSR: "1" } }));

  // Without NO_JSR it tries to compile, and finds no runtime.
  const { stdout, stderr } = await assertSucceeds(source.spawn([deno, "task", "-q", "install"], {
    cwd: clone,
    env: { ...env, NO_JSR: "", ...PRELOAD, DENORT_BIN: join(source.folder, "missing") },
  }));
  assertMatch(stderr, /^[^\n]*this is the bundle[^\n]*\n$/);
  assertStringIncludes(stdout, `Add ${join(root, "bin")} to your PATH.`);
  await Deno.remove(clone, { recursive: true });
  const namesIn = (...path: string[]) =>
    [...Deno.readDirSync(join(root, ...path))].map(({ name }) => name).sort();
  assertEquals([namesIn(), namesIn("bin")], [["bin", "lib"], ["neighbour", "redgreen"]]);
  assert(!namesIn("lib", "redgreen").includes("stale"));

  const link = join(source.folder, "link");
  await Deno.symlink(join(basename(root), "bin", "redgreen"), link);
  await t.step("it works through a link", () => assertInstalled(link));
  await t.step("NODE_OPTIONS reaches only the tests", async () => {
    await using project = await Project.create(BUGGY, { ...FIX, ...CATCHING_TEST });
    const command = [link, "--cmd", COMMAND_WITH_PRELOAD];
    const { code, stderr } = await runBare(project, command, ["sh"], PRELOAD);
    assertEquals(code, 0, stderr);
  });
  await Deno.chmod(source.folder, 0o755);
  await t.step("it works as in the image", () => assertWorksAsInImage(link));
});

/** With the Dockerfile's settings, on a repository that is another user's and read-only. */
async function assertWorksAsInImage(program: string): Promise<void> {
  await using project = await Project.create(BUGGY);
  await project.write({ ...FIX, ...CATCHING_TEST });
  const dockerfile = await Deno.readTextFile(join(ROOT, "Dockerfile"));
  const gitconfig = join(project.folder, "gitconfig");
  const [, key, value] = /git config --system (\S+) '(.*)'/.exec(dockerfile)!;
  await project.git("config", "--file", gitconfig, key, value);
  await Deno.chmod(project.folder, 0o777);
  await assertSucceeds(project.spawn(["chmod", "-R", "a+rX,a-w", project.root, gitconfig]));
  const before = await snapshotOf(project.root);

  // Only root can become another user. For the rest of us, git can pretend.
  const uid = /^USER (\d+)/m.exec(dockerfile)![1];
  const isRoot = Deno.uid() === 0;
  const user = isRoot ? ["setpriv", `--reuid=${uid}`, `--regid=${uid}`, "--clear-groups"] : [];
  const run = (system: string) =>
    runBare(project, [...user, program, "--cmd", COMMAND], ["sh", "setpriv"], {
      HOME: "/nonexistent",
      REDGREEN_CACHE_DIR: join(project.folder, "cache"),
      GIT_CONFIG_SYSTEM: system,
      GIT_TEST_ASSUME_DIFFERENT_OWNER: isRoot ? "0" : "1",
    });
  try {
    assertStringIncludes((await run("/dev/null")).stderr, "another user owns it");
    const { code, stdout, stderr } = await run(gitconfig);
    assertEquals(code, 0, stderr);
    assertStringIncludes(stdout, "caught");
    assertEquals(await snapshotOf(project.root), before);
  } finally {
    await finish(project.spawn(["chmod", "-R", "u+w", project.root]));
  }
}

test("task package builds an archive that installs from a server or unpacked", async () => {
  await using host = await Project.create();
  const clone = await copySource(join(host.folder, "clone"));
  const task = [Deno.execPath(), "task", "package"];
  await assertSucceeds(host.spawn(task, { cwd: clone, env: { NO_JSR: "1", GZIP: "-1" } }));
  const release = await finish(
    host.spawn([...task, "--release", "http://localhost", Deno.build.target], { cwd: clone }),
  );
  assertStringIncludes(release.stderr, "Cannot build a release with the stand-ins");
  const dist = join(host.folder, "dist");
  await Deno.rename(join(clone, "dist"), dist);
  await Deno.remove(clone, { recursive: true });

  await using server = serveFolder(dist);
  const downloaded = join(host.folder, "downloaded");
  await assertSucceeds(host.spawn(["sh", "-c", `curl -fsS ${server.url}/install.sh | sh`], {
    env: { DENO_INSTALL_ROOT: downloaded, REDGREEN_RELEASE_URL: server.url },
  }));
  await assertInstalled(join(downloaded, "bin", "redgreen"));

  await assertSucceeds(host.spawn(["tar", "-xzf", join(dist, ARCHIVE)]));
  const script = host.path(`redgreen-${Deno.build.target}`, "install.sh");
  const env = { DENO_INSTALL_ROOT: join(host.folder, "unpacked") };
  const { stdout } = await assertSucceeds(host.spawn(["sh", script], { env }));
  assertMatch(stdout, /^Installed redgreen \d+\.\d+\.\d+ in .*unpacked\/bin$/m);
});

test("install.sh leaves an earlier install alone when the release is not sound", async () => {
  await using host = await Project.create();
  const root = join(host.folder, "root");
  await writeProgram(join(root, "bin", "redgreen"), "the earlier one");
  const before = await snapshotOf(root);
  await using server = serveFolder(host.root);
  const assertRefused = async (words: string, url = server.url): Promise<void> => {
    const env = { DENO_INSTALL_ROOT: root, REDGREEN_RELEASE_URL: url };
    const { code, stderr } = await finish(host.spawn(["sh", join(ROOT, "install.sh")], { env }));
    assertStringIncludes(stderr, words);
    assertEquals([code, await snapshotOf(root)], [1, before]);
  };

  await assertRefused("set REDGREEN_RELEASE_URL", "");
  await assertRefused("SHA256SUMS did not download");
  await writeProgram(host.path("folder", "bin", "redgreen"), "#!/bin/sh\nexit 1\n");
  await assertSucceeds(host.spawn(["tar", "-czf", ARCHIVE, "folder"]));
  const sum = createHash("sha256").update(await Deno.readFile(host.path(ARCHIVE))).digest("hex");
  for (const line of [`${"0".repeat(64)}  ${ARCHIVE}`, `${sum}  another.tar.gz`, ""]) {
    await host.write({ SHA256SUMS: `${line}\n` });
    await assertRefused("does not match its checksum");
  }
  await host.write({ SHA256SUMS: `${sum}  ${ARCHIVE}\n` });
  await assertRefused("does not start here");
});

test("task redgreen runs on the folder that it is called from", async () => {
  await using project = await Project.create(BUGGY, { ...FIX, ...CATCHING_TEST });
  const config = join(await copySource(join(project.folder, "a clone")), "deno.json");
  const task = [Deno.execPath(), "task", "-q", "--config", config, "redgreen"];
  const args = ["-C", "..", "--cmd", COMMAND_WITH_PRELOAD, "--json", "out.json"];
  // The suite itself runs under a task, whose INIT_CWD would be inherited.
  await assertSucceeds(project.spawn(["env", "-u", "INIT_CWD", ...task, ...args], {
    cwd: project.path("tests"),
    env: { NO_JSR: "1", ...PRELOAD },
  }));
  assertEquals(
    JSON.parse(Deno.readTextFileSync(project.path("tests", "out.json"))).outcome,
    "pass",
  );
});
