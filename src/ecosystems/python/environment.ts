// A workspace's own virtual environment. It borrows the user's packages, and takes every write.
import { dirname, join } from "@std/path";
import { ifMissing, RedgreenError } from "../../base/errors.ts";
import { lastLines } from "../../base/words.ts";
import type { LendingJob } from "../../engine/ecosystems.ts";
import type { Interpreter } from "./interpreter.ts";
import { PLUGINS } from "./plugins.ts";

export class Environment {
  /** The plug-ins find the other parts beside their own folder. */
  readonly plugins: string;
  readonly venv: string;
  readonly bytecode: string;
  readonly layout: string;
  readonly #folder: string;

  constructor(
    private readonly job: LendingJob,
    private readonly interpreter: Interpreter | undefined,
  ) {
    this.#folder = join(job.workspace.state, `python-${digest(interpreter?.path ?? "")}`);
    this.plugins = join(this.#folder, "redgreen-plugins");
    this.venv = join(this.#folder, "venv");
    this.bytecode = join(this.#folder, "bytecode");
    this.layout = join(this.#folder, "layout");
  }

  /** Makes it anew unless it is up to date. Returns the folder of the user's own scripts. */
  async ensure(): Promise<string> {
    const stamp = join(this.#folder, `made-${await this.#version()}`);
    const known = await Deno.readTextFile(stamp).catch(ifMissing);
    if (known !== undefined) return known;
    await Deno.remove(this.#folder, { recursive: true }).catch(ifMissing);
    await Deno.mkdir(this.plugins, { recursive: true });
    for (const [name, text] of Object.entries(PLUGINS)) {
      Deno.writeTextFileSync(join(this.plugins, name), text);
    }
    const scripts = this.interpreter ? await this.#borrow(this.interpreter) : "";
    await Deno.writeTextFile(stamp, scripts);
    return scripts;
  }

  /** Packages are borrowed live, but scripts are copied: installing one changes its folder. */
  async #version(): Promise<string> {
    const paths = this.interpreter ? [this.interpreter.path, dirname(this.interpreter.path)] : [];
    const times = await Promise.all(paths.map(async (path) => (await Deno.stat(path)).mtime));
    return digest(JSON.stringify([times, this.job.options.setup, this.#folder, PLUGINS]));
  }

  async #borrow({ path }: Interpreter): Promise<string> {
    const exit = await this.job.launcher.build({
      argv: [path, "-B", join(this.plugins, "redgreen_overlay.py"), this.venv],
      cwd: this.#folder,
      env: { PYTHONPATH: undefined, PYTHONSAFEPATH: "1" },
      quiet: true,
    });
    if (exit.code === 0 && exit.stdout.trim() !== "") return lastLines(exit.stdout, 1).trim();
    const cause = lastLines(exit.stderr, 1).trim() || "it does not answer as Python does";
    throw new RedgreenError(
      `Cannot use ${path}: ${cause}. Name an interpreter of Python 3.8 or later with --python.`,
    );
  }
}

/** FNV-1a with two primes. It need only notice a change, and node:crypto is slow to load. */
function digest(text: string): string {
  return [0x01000193, 0x5bd1e995].map((prime) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), prime);
    return (hash >>> 0).toString(16).padStart(8, "0");
  }).join("");
}
