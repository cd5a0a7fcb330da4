// Publishes to a registry on localhost, and runs the program from there by its URL.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import manifest from "../../deno.json" with { type: "json" };
import { finish, PERMISSIONS, Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";
import { assertComplete, assertSucceeds } from "./bare_machine.ts";
import { assertCaught, PYTHON_CHANGE } from "./changes.ts";
import { serveRegistry } from "./jsr_registry.ts";
import { copySource } from "./source_copy.ts";

const test = testWith("sh", "python");

test("the published package works as a command and as a library", async (t) => {
  await using host = await Project.create();
  await using registry = serveRegistry(host);
  const deno = Deno.execPath();
  // A cache of its own, but for the npm packages.
  const env = { JSR_URL: registry.url, DENO_DIR: join(host.folder, "deno"), NO_JSR: "1" };
  const { denoDir } = JSON.parse((await finish(host.spawn([deno, "info", "--json"]))).stdout);
  await Deno.mkdir(env.DENO_DIR);
  await Deno.symlink(join(denoDir, "npm"), join(env.DENO_DIR, "npm"));

  const clone = await copySource(join(host.folder, "clone"));
  const written = join(host.folder, "package");
  const write = () => host.spawn([deno, "task", "jsr", written], { cwd: clone, env });
  await assertSucceeds(write());
  assertStringIncludes((await finish(write())).stderr, "it is not empty");
  const standIns = [...Deno.readDirSync(join(clone, "scripts", "no-jsr"))].map(({ name }) => name);
  const publish = [deno, "publish", "--token=none", "--no-check"];
  for (const name of standIns) {
    const cwd = join(host.folder, name);
    await Deno.rename(join(clone, "scripts", "no-jsr", name), cwd);
    await Deno.copyFile(join(clone, "LICENSE"), join(cwd, "LICENSE"));
    await assertSucceeds(host.spawn([...publish, "--allow-slow-types"], { cwd, env }));
  }
  await assertSucceeds(host.spawn(publish, { cwd: written, env }));
  await t.step({
    name: "a release builds from the registry, and its install.sh knows its address",
    ignore: Deno.build.os !== "linux",
    fn: () => assertReleases(host, clone, env),
  });
  for (const folder of [clone, written]) await Deno.remove(folder, { recursive: true });

  const run = [deno, "run", "-q", ...PERMISSIONS];
  await t.step("its plug-ins run a check", async () => {
    await using project = await Project.create(...PYTHON_CHANGE);
    const args = ["--no-cache", "--python", PYTHON, "--format=json"];
    assertCaught(await finish(project.spawn([...run, `jsr:${manifest.name}`, ...args], { env })));
  });
  await assertComplete((project, args) =>
    finish(project.spawn([...run, `jsr:${manifest.name}`, "--no-cache", ...args], { env }))
  );

  await host.commit({ "README.md": "Words" });
  const script = join(host.folder, "script.ts");
  await Deno.writeTextFile(
    script,
    `import { check } from "jsr:${manifest.name}";
     console.log((await check({ cache: false })).outcome);`,
  );
  assertEquals((await assertSucceeds(host.spawn([...run, script], { env }))).stdout, "nothing\n");
});

/** With a runtime that does nothing, so that all but the binary is real. */
async function assertReleases(host: Project, cwd: string, env: object): Promise<void> {
  await Deno.remove(join(cwd, ".links"), { recursive: true });
  const url = toFileUrl(join(cwd, "dist")).href;
  const script = ["scripts/packaging/package.ts", "--release", url, Deno.build.target];
  await assertSucceeds(host.spawn([Deno.execPath(), "run", "--allow-all", ...script], {
    cwd,
    env: { ...env, DENORT_BIN: "/bin/true", GZIP: "-1" },
  }));
  const root = join(host.folder, "root");
  await assertSucceeds(
    host.spawn(["sh", "dist/install.sh"], { cwd, env: { DENO_INSTALL_ROOT: root } }),
  );
  const namesIn = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name);
  assertEquals([namesIn(root), namesIn(join(root, "bin"))], [["bin"], ["redgreen"]]);
}
