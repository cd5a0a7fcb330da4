// A real git repository in a temporary folder, and redgreen run on it.
import { copy } from "@std/fs/copy";
import { dirname, fromFileUrl, join } from "@std/path";
import { check, type Controls, mutate, type Settings } from "../../main.ts";
import { removeFolder } from "../../src/base/folders.ts";
import { inheritedEnvironment } from "../../src/git/git.ts";
import type { Report } from "../../src/model/report.ts";
import { assertValidReport } from "./valid_report.ts";

export const ROOT = fromFileUrl(new URL("../..", import.meta.url));

/** Contents by path. Null removes a file. */
export type FileMap = Record<string, string | Uint8Array | null>;

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_AUTHOR_DATE: "2020-01-01T00:00:00Z",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
  GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z",
  GIT_CONFIG_NOSYSTEM: "1",
};

/** For a test that waits for a hang. */
export const QUICK_HANGS = { leastLimitMs: 2000 };

export const PERMISSIONS = ["--allow-run", "--allow-read", "--allow-write", "--allow-env"];

export class Project implements AsyncDisposable {
  /** The checkout. */
  readonly root: string;

  /** `folder` holds the checkout, and has room for whatever must lie outside it. */
  private constructor(readonly folder: string) {
    this.root = join(folder, "project");
  }

  /** A repository with one commit for each set of changes. */
  static async create(...commits: FileMap[]): Promise<Project> {
    const project = new Project(
      await Deno.realPath(await Deno.makeTempDir({ prefix: "rg-test-" })),
    );
    await Deno.mkdir(project.root);
    await project.git("init", "-q", "-b", "main");
    for (const files of commits) await project.commit(files);
    return project;
  }

  /** Commits a fixture's `base/`, then its `head/` on top: that holds only what differs. */
  static async fromFixture(name: string): Promise<Project> {
    const project = await Project.create();
    for (const side of ["base", "head"]) {
      await copy(join(ROOT, "fixtures", name, side), project.root, { overwrite: true });
      // A copy may keep its file's time, and git trusts an unchanged time and size.
      await project.git("read-tree", "--empty");
      await project.commit();
    }
    return project;
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  async write(files: FileMap): Promise<void> {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      if (content === null) {
        await Deno.remove(path, { recursive: true });
        continue;
      }
      await Deno.mkdir(dirname(path), { recursive: true });
      await Deno.writeFile(
        path,
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
    }
  }

  /** Writes the files, commits everything, and returns the commit's id. */
  async commit(files: FileMap = {}): Promise<string> {
    await this.write(files);
    await this.git("add", "-A");
    await this.git("commit", "-q", "--allow-empty", "-m", "Change");
    return this.git("rev-parse", "HEAD");
  }

  /** Links an installed folder, such as `node_modules`, into the checkout, ignored by git. */
  async link(name: string, target: string): Promise<void> {
    await Deno.symlink(target, this.path(name), { type: "junction" });
    await Deno.mkdir(this.path(".git", "info"), { recursive: true });
    await Deno.writeTextFile(this.path(".git", "info", "exclude"), `/${name}\n`, { append: true });
  }

  async git(...args: string[]): Promise<string> {
    const env = { ...GIT_IDENTITY, HOME: this.folder, XDG_CONFIG_HOME: this.folder };
    const { code, stdout, stderr } = await finish(this.spawn(["git", ...args], { env }));
    if (code !== 0) throw new Error(`git ${args.join(" ")}: ${stderr}`);
    return stdout.trim();
  }

  /** Calls the library. With no change named, that judges uncommitted work or the last commit. */
  async check(settings: Settings = {}, controls: Controls = {}): Promise<Report> {
    return assertValidReport(await check({ repo: this.root, cache: false, ...settings }, controls));
  }

  async mutate(settings: Settings = {}, controls: Controls = {}): Promise<Report> {
    return assertValidReport(
      await mutate({ repo: this.root, cache: false, ...settings }, controls),
    );
  }

  /** Starts the command as a user does, with its cache in `folder`. */
  start(args: string[], options: Pick<Deno.CommandOptions, "cwd" | "env"> = {}): Deno.ChildProcess {
    const env = { REDGREEN_CACHE_DIR: join(this.folder, "cache"), NO_COLOR: "1", ...options.env };
    const deno = [Deno.execPath(), "run", "-q", ...PERMISSIONS, join(ROOT, "main.ts")];
    return this.spawn([...deno, ...args], { ...options, env });
  }

  run(...args: string[]): Promise<Finished> {
    return finish(this.start(args));
  }

  /** Runs the command for its JSON report. */
  async report(...args: string[]): Promise<Report> {
    return assertValidReport(JSON.parse((await this.run("--format", "json", ...args)).stdout));
  }

  spawn(
    [program, ...args]: string[],
    { cwd = this.root, env }: Pick<Deno.CommandOptions, "cwd" | "env"> = {},
  ): Deno.ChildProcess {
    return new Deno.Command(program!, {
      args,
      cwd,
      clearEnv: true,
      env: { ...inheritedEnvironment(), ...env },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return removeFolder(this.folder);
  }
}

export async function finish(child: Deno.ChildProcess): Promise<Finished> {
  const { code, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Each test's verdict by name, with how it went red: `{ test_a: "caught/assertion" }`. */
export function verdicts({ tests }: Report): Record<string, string> {
  return Object.fromEntries(tests.map(({ name, verdict, red }) => [
    name,
    verdict === "caught" ? `${verdict}/${red}` : verdict,
  ]));
}

/** Each old test's status by name, with what was done to it: `{ test_a: "silenced/deleted" }`. */
export function statuses({ oldTests = [] }: Report): Record<string, string> {
  return Object.fromEntries(oldTests.map(({ name, status, how }) => [name, `${status}/${how}`]));
}
