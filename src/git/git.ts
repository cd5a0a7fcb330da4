// Starts git. Every call names its repository, so that nothing inherited can redirect it.
import { RedgreenError } from "../base/errors.ts";
import { firstLine } from "../base/words.ts";
import { decodeRecords, encodeRecords } from "./names.ts";

/** What a git hook inherits from git; each would point our calls at the user's repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|GRAFT_FILE|SHALLOW_FILE|QUARANTINE_PATH|IMPLICIT_WORK_TREE|INTERNAL_SUPER_PREFIX|\w+_PATHSPECS)$/;

/**
 * Our own environment, without the variables that tie git to one repository. Deno would load what
 * NODE_OPTIONS requires, so our launchers hand that over under another name.
 */
export function inheritedEnvironment(): Record<string, string> {
  const { REDGREEN_NODE_OPTIONS: forTests = "", ...all } = Deno.env.toObject();
  if (forTests.trim()) all.NODE_OPTIONS = `${forTests} ${all.NODE_OPTIONS ?? ""}`.trim();
  const variables = Object.entries(all);
  return Object.fromEntries(variables.filter(([name]) => !REPOSITORY_VARIABLES.test(name)));
}

export interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
}

export type GitInput = string | Uint8Array;

export class Git {
  constructor(
    readonly cwd: string,
    private readonly env: Record<string, string>,
    private readonly settings: string[] = [],
  ) {}

  /** Git as the user has set it up, but unable to write to their repository in passing. */
  static ofUser(cwd: string): Git {
    const env = { ...inheritedEnvironment(), GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
    return new Git(cwd, env, ["core.fsmonitor=", "core.warnAmbiguousRefs=true"]);
  }

  /** Git in one of our scratch repositories, deaf to every user and system setting. */
  static isolated(cwd: string, gitDir: string): Git {
    const inherited = Object.entries(inheritedEnvironment());
    return new Git(cwd, {
      ...Object.fromEntries(inherited.filter(([name]) => !name.startsWith("GIT_"))),
      GIT_DIR: gitDir,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
      // GIT_CONFIG_GLOBAL would be neater, but needs git 2.32.
      HOME: gitDir,
      XDG_CONFIG_HOME: gitDir,
      LC_ALL: "C",
    });
  }

  at(cwd: string): Git {
    return new Git(cwd, this.env, this.settings);
  }

  with(env: Record<string, string>, settings: string[] = []): Git {
    return new Git(this.cwd, { ...this.env, ...env }, [...this.settings, ...settings]);
  }

  spawn(args: string[], io: Pick<Deno.CommandOptions, "stdin" | "stderr">): Deno.ChildProcess {
    try {
      return new Deno.Command("git", {
        args: [...this.settings.flatMap((setting) => ["-c", setting]), ...args],
        cwd: this.cwd,
        env: this.env,
        clearEnv: true,
        stdout: "piped",
        ...io,
      }).spawn();
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
      throw new RedgreenError("Cannot start git: install git 2.30 or later and put it on PATH.");
    }
  }

  /** Runs a command whose failure is an answer. */
  async attempt(args: string[], input?: GitInput): Promise<GitResult> {
    const stdin = input === undefined ? "null" : "piped";
    const child = this.spawn(args, { stdin, stderr: "piped" });
    const [, output] = await Promise.all([
      input === undefined ? undefined : send(child.stdin, input),
      child.output(),
    ]);
    return {
      code: output.code,
      stdout: decodeRecords(output.stdout),
      stderr: new TextDecoder().decode(output.stderr),
    };
  }

  /** The output of a command that must succeed, without its last newline. */
  async run(args: string[], input?: GitInput): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(args, input);
    if (code === 0) return stdout.replace(/\n$/, "");
    const cause = firstLine(stderr).replace(/^(fatal|error): |\.$/g, "") || `exit status ${code}`;
    const remedy = /No space left|quota|write error|unable to write/i.test(stderr)
      ? "Free some space (redgreen clean --all empties the cache), or set REDGREEN_CACHE_DIR."
      : "Check that git status and git fsck work in your checkout.";
    throw new RedgreenError(`Cannot run git ${args[0]} in ${this.cwd}: ${cause}. ${remedy}`);
  }

  /** The output of a command that was given `-z`. */
  async records(args: string[], input?: GitInput): Promise<string[]> {
    return (await this.run(args, input)).split("\0").slice(0, -1);
  }
}

async function send(stream: WritableStream<Uint8Array>, input: GitInput): Promise<void> {
  const writer = stream.getWriter();
  try {
    await writer.write(typeof input === "string" ? encodeRecords(input) : input);
    await writer.close();
  } catch {
    // Git stopped reading, and its exit status says why.
  }
}

export function nulTerminated(records: string[]): string {
  return records.map((record) => `${record}\0`).join("");
}
