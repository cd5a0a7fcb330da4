// Finds commits in a CI checkout, and fetches those that a shallow one lacks.
import { RedgreenError } from "../base/errors.ts";
import { lastLines } from "../base/words.ts";
import type { Git } from "../git/git.ts";
import { fetchMissing } from "../git/partial_clone.ts";
import type { Repository } from "../git/repository.ts";

export interface Credentials {
  server: string;
  token: string;
}

const FULL_ID = /^[0-9a-f]{40}([0-9a-f]{24})?$/;
const DEEPENINGS = ["--deepen=32", "--deepen=1024", "--unshallow"];

export class History {
  readonly #git: Git;
  #lastFailure = "";

  /** Git asks for the token only where the checkout kept no credentials, and stores it nowhere. */
  constructor(repository: Repository, { server, token }: Credentials) {
    const helper = '!f() { echo username=x-access-token; echo "password=$REDGREEN_TOKEN"; }; f';
    this.#git = repository.git.with(
      { GIT_TERMINAL_PROMPT: "0", GIT_ASKPASS: "", REDGREEN_TOKEN: token },
      token ? [`credential.${server}.helper=`, `credential.${server}.helper=${helper}`] : [],
    );
  }

  /** The id of a commit, branch, tag or `HEAD~2`, here or on origin. */
  async find(name: string): Promise<string | undefined> {
    const known = await this.#local(name) ?? await this.#local(`origin/${name}`);
    if (known) return known;
    const [, start, steps] = /^(.+?)([~^].*)$/.exec(name) ?? [];
    if (start) {
      const tip = await this.find(start);
      return tip && this.#deepenUntil([tip], () => this.#local(`${tip}${steps}`));
    }
    const id = FULL_ID.test(name) ? name : await this.#onOrigin(name);
    if (!id) return undefined;
    await this.#fetch(await this.#isShallow() ? ["--depth=1"] : [], [id]);
    return this.#local(id);
  }

  async require(name: string): Promise<string> {
    const id = await this.find(name);
    if (id) return id;
    throw this.#cannotFind(
      `a commit named "${name}", here or on origin. Name a branch, a tag or a full commit id`,
    );
  }

  /** Reads the commit itself: at the edge of a shallow clone, git pretends there are none. */
  async parentsOf(commit: string): Promise<string[]> {
    const [header = ""] = (await this.#git.run(["cat-file", "commit", commit])).split("\n\n");
    return header.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  /** Undefined where the histories are unrelated. */
  async mergeBase(tips: [string, string]): Promise<string | undefined> {
    const found = await this.#deepenUntil(tips, async () => {
      const { code, stdout } = await this.#git.attempt(["merge-base", ...tips]);
      if (code !== 0) return undefined;
      // While a line of history is cut off above it, a nearer common commit may lie behind the cut.
      const cuts = ["rev-list", "--max-parents=0", ...tips, "--not", stdout.trim()];
      return await this.#isShallow() && await this.#git.run(cuts) ? undefined : stdout.trim();
    });
    if (found || !await this.#isShallow()) return found;
    throw this.#cannotFind("the merge base in this shallow clone. Check out with fetch-depth: 0");
  }

  /** Fetches the files of a commit that a filter left out. */
  async fillIn(commit: string): Promise<void> {
    const tree = await this.#git.run(["rev-parse", `${commit}^{tree}`]);
    await fetchMissing(this.#git, this.#git, tree);
  }

  /** A file's bytes at a commit. */
  async read(commit: string, path: string): Promise<Uint8Array | undefined> {
    if (await this.#git.run(["ls-tree", commit, "--", path]) === "") return undefined;
    const args = ["cat-file", "blob", `${commit}:${path}`];
    const output = await this.#git.spawn(args, { stdin: "null", stderr: "null" }).output();
    if (output.success) return output.stdout;
    throw this.#cannotFind(`${path} at ${commit}. Make it a file`);
  }

  shortId(commit: string): Promise<string> {
    return this.#git.run(["rev-parse", "--short=12", commit]);
  }

  async #local(name: string): Promise<string | undefined> {
    const query = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
    const { code, stdout } = await this.#git.attempt(query);
    return code === 0 && FULL_ID.test(stdout.trim()) ? stdout.trim() : undefined;
  }

  async #onOrigin(name: string): Promise<string | undefined> {
    const short = name.replace(/^(refs\/remotes\/)?origin\//, "");
    const refs = [short, `refs/heads/${short}`, `refs/tags/${short}`, `refs/${short}`];
    const lines = (await this.#ask(["ls-remote", "--", "origin", ...refs])).split("\n");
    const ids = new Map(lines.map((line) => line.split("\t")).map(([id, ref]) => [ref, id]));
    return refs.map((ref) => ids.get(ref)).find(Boolean);
  }

  async #deepenUntil(
    tips: string[],
    look: () => Promise<string | undefined>,
  ): Promise<string | undefined> {
    for (const deepening of DEEPENINGS) {
      const found = await look();
      if (found || !await this.#isShallow()) return found;
      // Only the first tip is asked for: the other may be a commit that an earlier step made.
      await this.#fetch([deepening], tips.slice(0, 1));
    }
    return look();
  }

  async #isShallow(): Promise<boolean> {
    return await this.#git.run(["rev-parse", "--is-shallow-repository"]) === "true";
  }

  async #fetch(depth: string[], ids: string[]): Promise<void> {
    const only = ["--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc"];
    await this.#ask(["fetch", "--quiet", ...only, ...depth, "origin", ...ids]);
  }

  async #ask(args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.#git.attempt(args);
    this.#lastFailure = code === 0 ? "" : `\n${lastLines(stderr, 5)}`;
    return stdout;
  }

  #cannotFind(what: string): RedgreenError {
    return new RedgreenError(`Cannot find ${what}.${this.#lastFailure}`);
  }
}
