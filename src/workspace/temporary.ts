// A temporary folder of the tests' own, so that what one run leaves there cannot bend the next.
import { join } from "@std/path";
import { ensureFolder, removeFolder } from "../base/folders.ts";

/** These know a file by its contents, and are slow to fill. */
const CACHES = /^(jest(_\w+)?$|tsx-\w+$|(node|v8)-compile-cache)/;

export class TemporaryFolder implements AsyncDisposable {
  private constructor(readonly path: string) {}

  /** Not in the workspace, whose path is too long for the sockets that tests make there. */
  static async open(): Promise<TemporaryFolder> {
    return new TemporaryFolder(await Deno.makeTempDir({ prefix: "redgreen-" }));
  }

  /** The variables that lead a program here. */
  get env(): Record<string, string> {
    const { path } = this;
    return Deno.build.os === "windows" ? { TEMP: path, TMP: path } : { TMPDIR: path };
  }

  async empty(): Promise<void> {
    ensureFolder(this.path);
    for (const { name } of [...Deno.readDirSync(this.path)]) {
      if (!CACHES.test(name)) await removeFolder(join(this.path, name));
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return removeFolder(this.path).catch(() => {});
  }
}
