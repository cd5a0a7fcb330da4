// A generated repository with two commits, and a stopwatch for commands run in it.
import { join } from "@std/path";
import { removeFolder } from "../../src/base/folders.ts";
import { inheritedEnvironment } from "../../src/git/git.ts";
import type { Report } from "../../src/model/report.ts";
import { ROOT } from "../tools.ts";

/** Contents by path. */
export type Files = Record<string, string>;

export interface Timed {
  seconds: number;
  stdout: string;
}

export interface Manner {
  env?: Record<string, string>;
  /** The exit statuses that are no failure. By default, only 0. */
  accept?: number[];
}

/** The arguments of `deno` that start redgreen as the README does. */
export const REDGREEN: string[] = [
  "run",
  "-q",
  ...["run", "read", "write", "env"].map((name) => `--allow-${name}`),
  join(ROOT, "main.ts"),
];

export class Sample implements AsyncDisposable {
  /** The checkout, at its head. */
  readonly root: string;

  /** `folder` holds the checkout and redgreen's cache, and has room for more. */
  private constructor(readonly folder: string) {
    this.root = join(folder, "sample");
  }

  /** `head` holds only what differs from `base`. */
  static async create(base: Files, head: Files): Promise<Sample> {
    const sample = new Sample(await Deno.realPath(await Deno.makeTempDir({ prefix: "rg-bench-" })));
    await Deno.mkdir(sample.root);
    await sample.time(["git", "init", "-q", "-b", "main"]);
    const importer = new Deno.Command("git", {
      args: ["fast-import", "--quiet"],
      cwd: sample.root,
      clearEnv: true,
      env: inheritedEnvironment(),
      stdin: "piped",
    }).spawn();
    await new Blob([base, head].flatMap(commitOf)).stream().pipeTo(importer.stdin);
    await importer.status;
    await sample.time(["git", "reset", "-q", "--hard"]);
    return sample;
  }

  /** Links an installed folder, such as `node_modules`, into the checkout, ignored by git. */
  async link(name: string, target: string): Promise<void> {
    await Deno.symlink(target, join(this.root, name), { type: "junction" });
    await Deno.mkdir(join(this.root, ".git", "info"), { recursive: true });
    const exclude = join(this.root, ".git", "info", "exclude");
    await Deno.writeTextFile(exclude, `/${name}\n`, { append: true });
  }

  /** Runs a command at the top of the checkout. */
  async time([program, ...args]: string[], { env, accept = [0] }: Manner = {}): Promise<Timed> {
    const command = new Deno.Command(program!, {
      args,
      cwd: this.root,
      clearEnv: true,
      env: { ...inheritedEnvironment(), REDGREEN_CACHE_DIR: join(this.folder, "cache"), ...env },
      stdin: "null",
    });
    const started = performance.now();
    const { code, ...output } = await command.output();
    const seconds = (performance.now() - started) / 1000;
    const stdout = new TextDecoder().decode(output.stdout);
    if (accept.includes(code)) return { seconds, stdout };
    const said = `${stdout.slice(-1000)}\n${new TextDecoder().decode(output.stderr).slice(-1000)}`;
    throw new Error(`\`${[program, ...args].join(" ")}\` exited with status ${code}:\n${said}`);
  }

  /** Runs a command of redgreen's on the last commit. Its cache lasts from call to call. */
  async redgreen(
    [command, ...args]: string[],
    manner?: Manner,
  ): Promise<{ seconds: number; report: Report }> {
    const argv = [Deno.execPath(), ...REDGREEN, command!, "HEAD", "--format=json", ...args];
    const { seconds, stdout } = await this.time(argv, manner);
    return { seconds, report: JSON.parse(stdout) };
  }

  emptyCache(): Promise<void> {
    return removeFolder(join(this.folder, "cache"));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return removeFolder(this.folder);
  }
}

/** In the language of `git fast-import`. */
function commitOf(files: Files): string[] {
  const sizeOf = (text: string): number => new TextEncoder().encode(text).length;
  return [
    "commit refs/heads/main\ncommitter bench <bench@example.invalid> 1600000000 +0000\ndata 0\n",
    ...Object.entries(files)
      .map(([path, text]) => `M 100644 inline ${path}\ndata ${sizeOf(text)}\n${text}\n`),
  ];
}

/**
 * The median seconds of each piece of work. They take turns, so that a busy moment falls on all
 * alike. Warm them up first where that is the question.
 */
export async function medians<Works extends (() => Promise<{ seconds: number }>)[]>(
  rounds: number,
  ...works: Works
): Promise<{ [Index in keyof Works]: number }> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index]!.push((await work()).seconds);
  }
  const middles = times.map((all) => all.sort((a, b) => a - b)[Math.floor(rounds / 2)]!);
  return middles as { [Index in keyof Works]: number };
}
