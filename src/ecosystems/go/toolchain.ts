// The go command: what it knows of a package, and the test binaries that it builds and we start.
import { DELIMITER, join, resolve } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { exists } from "../../base/folders.ts";
import { fileNameOf, pathWithin } from "../../base/paths.ts";
import type { Command, Exit } from "../../base/process.ts";
import { splitWords } from "../../base/shell.ts";
import { lastLines } from "../../base/words.ts";
import type { Job, Request } from "../../engine/runner.ts";
import type { Problem } from "../../model/results.ts";
import { type Flags, sortFlags } from "./flags.ts";

/** The answer of `go env`. */
interface Settings {
  GOVERSION: string;
  GOROOT: string;
  GOFLAGS: string;
  GOMOD: string;
}

/** The answer of `go list`. */
export interface Package {
  IgnoredGoFiles?: string[];
}

/** `--exec` may stop before `test`, or go on with flags after it. */
export function goCommand({ prefix = ["go"], options }: Request): { go: string[]; args: string[] } {
  const verb = prefix.includes("test") ? prefix.lastIndexOf("test") : prefix.length;
  return { go: prefix.slice(0, verb), args: [...prefix.slice(verb + 1), ...options.runnerArgs] };
}

/** In GOPATH mode, imports would lead back to the user's checkout. */
const MODULES_ON = { GO111MODULE: "on" };

/**
 * Vet's findings would look like build errors. Without `-e` the compiler stops at ten errors, and
 * debug information takes a fifth of its time.
 */
const BUILD_FLAGS = ["-vet=off", "-gcflags=-e -dwarf=false"];

/** Since then a test binary marks the lines that frame its results. */
const OLDEST_MINOR_VERSION = 20;

export class Toolchain {
  private constructor(
    private readonly job: Job,
    private readonly settings: Settings,
    readonly flags: Flags,
  ) {}

  /** Gives the go command's complaint instead where only this variant is at fault. */
  static async of(job: Job): Promise<Toolchain | string> {
    const { go, args } = goCommand(job);
    const cwd = join(job.workspace.root, job.project);
    if (!exists(cwd)) return `${job.project} does not exist`;
    const argv = [...go, "env", "-json", "GOVERSION", "GOROOT", "GOFLAGS", "GOMOD"];
    const exit = await job.launcher.build({ argv, cwd, env: MODULES_ON, quiet: true });
    const settings = exit.code === 0 ? objectsIn<Settings>(exit.stdout)[0] : undefined;
    if (!settings) {
      const said = lastLines(exit.stderr, 3) || `\`${argv.join(" ")}\` gave no answer`;
      if (!job.workspace.isHead) return said;
      throw new RedgreenError(
        `Cannot run Go: ${said}. Mend that, or name the command with --exec.`,
      );
    }
    if (job.workspace.isHead) requireUsable(settings);
    const inherited = sortFlags(await splitWords(settings.GOFLAGS));
    const own = sortFlags(args);
    const test = [...inherited.test, ...own.test];
    return new Toolchain(job, settings, { ...inherited, ...own, test });
  }

  get version(): string {
    return this.settings.GOVERSION.replace(/^go/, "");
  }

  get detectsRaces(): boolean {
    const flags = [...this.settings.GOFLAGS.split(" "), ...this.flags.build];
    return flags.some((flag) => /^--?race\b/.test(flag));
  }

  async describePackage(folder: string): Promise<Package> {
    const fields = "-json=ImportPath,IgnoredGoFiles";
    const exit = await this.#ask(folder, ["list", "-e", "-find", fields, ...this.flags.build]);
    return objectsIn<Package>(exit.stdout)[0] ?? {};
  }

  /** A binary keeps its path from run to run, so that Go links it only when it is stale. */
  binaryOf(folder: string, purpose = "plain"): string {
    const name = fileNameOf(folder) || "root";
    const suffix = Deno.build.os === "windows" ? ".exe" : "";
    return join(this.job.workspace.state, "go", purpose, folder, `${name}.test${suffix}`);
  }

  compile(folder: string, binary: string): Promise<Exit> {
    // As `go test` does for a binary that it does not keep. It would replace those of GOFLAGS.
    const quickLink = /-ldflags\b/.test(this.settings.GOFLAGS) ? [] : ["-ldflags=-w"];
    const ours = ["-c", "-o", binary, ...BUILD_FLAGS, ...quickLink];
    return this.#ask(folder, ["test", ...ours, ...this.flags.build]);
  }

  /** Prints the machine code of a package. The tests' build flags apply. */
  printCode(folder: string, onLine: (line: string) => void): Promise<Exit> {
    const args = ["list", "-export", ...this.flags.build, "-gcflags=-S -dwarf=false"];
    return this.#ask(folder, args, onLine);
  }

  /** Starts a binary in the way that `go test` would. */
  async testCommand(folder: string, binary: string, own: string[]): Promise<Command> {
    const { job, flags, settings } = this;
    const cwd = join(job.workspace.root, folder);
    const args = [...flags.test.filter(isFlagOfGo), ...own, ...flags.test.filter(isCustom)];
    if (job.prefix) {
      // The prefix may set up the environment, so the tests have to start below it.
      const launcher = flags.launcher ? [`-exec=${flags.launcher}`] : [];
      const ours = ["test", ...BUILD_FLAGS, "-timeout=0", ...flags.build, ...launcher];
      return { argv: [...goCommand(job).go, ...ours, "-args", ...args], cwd, env: MODULES_ON };
    }
    const variable = Object.keys(job.launcher.env).find((name) => /^path$/i.test(name)) ?? "PATH";
    const path = [join(settings.GOROOT, "bin"), job.launcher.env[variable]].join(DELIMITER);
    const launcher = flags.launcher ? await splitWords(flags.launcher) : [];
    return { argv: [...launcher, binary, ...args], cwd, env: { [variable]: path } };
  }

  /** The errors of a failed build in `folder`, which stopped the test files `blocks`. */
  problemsIn({ stderr, code }: Exit, folder: string, blocks: string[]): Problem[] {
    const { workspace: { root } } = this.job;
    const problems = [...stderr.matchAll(/^\s*(\S.*?\.go):(\d+)(?::(\d+))?: (.*)/gm)]
      .filter(([whole]) => !/^\n*\t/.test(whole))
      .map(([, path = "", line, column, text]): Problem => {
        const file = pathWithin(root, resolve(root, folder, path));
        const at = file && { file, line: Number(line), column: Number(column ?? 1) };
        return { message: `${file ?? path}:${line}: ${text}`, blocks, at: at || undefined };
      });
    if (problems.length > 0) return problems;
    const said = stderr.replace(/^(#|FAIL\b|go: downloading).*\n?/gm, "").trim();
    return [{ message: said || `go test -c exited with status ${code}`, blocks }];
  }

  #ask(folder: string, args: string[], onErrorLine?: Command["onLine"]): Promise<Exit> {
    const argv = [...goCommand(this.job).go, ...args];
    const quiet = args[0] === "list";
    return this.job.launcher.build({
      argv,
      cwd: join(this.job.workspace.root, folder),
      env: MODULES_ON,
      quiet,
      onErrorLine,
    });
  }
}

/** The binary stops reading flags at the first word that is none, so ours go before the rest. */
function isFlagOfGo(word: string): boolean {
  return word.startsWith("-test.");
}

function isCustom(word: string): boolean {
  return !isFlagOfGo(word);
}

function requireUsable({ GOVERSION, GOMOD }: Settings): void {
  if (Number(/go1\.(\d+)/.exec(GOVERSION)?.[1] ?? Infinity) < OLDEST_MINOR_VERSION) {
    throw new RedgreenError(
      `Cannot read the results of ${GOVERSION}. Use Go 1.${OLDEST_MINOR_VERSION} or later, or --cmd.`,
    );
  }
  if (!GOMOD.endsWith(".mod")) {
    throw new RedgreenError(
      "Cannot run the Go tests: no go.mod lies above them. " +
        "Add one, or make one for each run with --setup 'go mod init IMPORT/PATH'.",
    );
  }
}

/** Go indents its JSON, so that each object starts and ends a line. A wrapper may print more. */
function objectsIn<Answer>(output: string): Answer[] {
  return (output.match(/^\{$.*?^\}$/gms) ?? []).map((text) => JSON.parse(text));
}
