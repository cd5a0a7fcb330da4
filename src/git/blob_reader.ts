// Reads any number of objects through one long-lived `git cat-file --batch`.
import { RedgreenError } from "../base/errors.ts";
import type { Git } from "./git.ts";

export class BlobReader implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #requests: WritableStreamDefaultWriter<Uint8Array>;
  readonly #replies: ReadableStreamDefaultReader<Uint8Array>;
  #unread: Uint8Array = new Uint8Array();
  #previous: Promise<unknown> = Promise.resolve();

  constructor(git: Git) {
    this.#child = git.spawn(["cat-file", "--batch"], { stdin: "piped", stderr: "null" });
    this.#requests = this.#child.stdin.getWriter();
    this.#replies = this.#child.stdout.getReader();
  }

  read(id: string): Promise<Uint8Array> {
    const reply = this.#previous.then(() => this.#request(id));
    this.#previous = reply.catch(() => {});
    return reply;
  }

  async #request(id: string): Promise<Uint8Array> {
    await this.#requests.write(new TextEncoder().encode(`${id}\n`));
    const size = (await this.#line()).split(" ")[2];
    if (size === undefined) {
      throw new RedgreenError(
        `Cannot read git object ${id}: the repository lacks it. Fetch it, or run git fsck.`,
      );
    }
    return (await this.#take(Number(size) + 1)).subarray(0, -1);
  }

  async #line(): Promise<string> {
    let line = "";
    while (!line.endsWith("\n")) {
      const length = (await this.#available()).indexOf(10) + 1 || this.#unread.length;
      line += new TextDecoder().decode(await this.#take(length));
    }
    return line;
  }

  async #take(length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      const chunk = (await this.#available()).subarray(0, length - filled);
      bytes.set(chunk, filled);
      filled += chunk.length;
      this.#unread = this.#unread.subarray(chunk.length);
    }
    return bytes;
  }

  async #available(): Promise<Uint8Array> {
    if (this.#unread.length > 0) return this.#unread;
    const { value } = await this.#replies.read();
    if (!value) throw new RedgreenError("Cannot read from git: it stopped. Run git fsck.");
    return this.#unread = value;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#previous;
    await Promise.allSettled([this.#requests.close(), this.#replies.cancel(), this.#child.status]);
  }
}
