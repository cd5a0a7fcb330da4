// Reads a folder that anyone may have written: only its own regular files, whatever they name.
import { join } from "@std/path";
import type { Checksums } from "./checksums.ts";

/** One reason not to rely on a folder. */
export interface Flaw {
  kind: "incomplete" | "missing" | "added" | "altered" | "unreadable" | "inconsistent";
  /** From the top of the folder. */
  path: string;
  /** Ends a sentence that starts with the path. */
  message: string;
}

/** A flaw that leaves nothing more to check. */
export class FatalFlaw extends Error {
  constructor(readonly flaw: Flaw) {
    super(`${flaw.path} ${flaw.message}`);
  }
}

export function missing(path: string): Flaw {
  return { kind: "missing", path, message: "is missing" };
}

export function inconsistent(path: string, message: string): Flaw {
  return { kind: "inconsistent", path, message };
}

export class EvidenceReader {
  constructor(private readonly folder: string, private readonly files: Checksums) {}

  has(path: string): boolean {
    return Boolean(this.files.get(path));
  }

  bytes(path: string): Promise<Uint8Array> {
    if (!this.has(path)) throw new FatalFlaw(missing(path));
    return Deno.readFile(join(this.folder, path));
  }

  async parse<Value>(path: string, parse: (text: string) => Value): Promise<Value> {
    const text = new TextDecoder().decode(await this.bytes(path));
    try {
      return parse(text);
    } catch (error) {
      const message = `cannot be read: ${(error as Error).message}`;
      throw new FatalFlaw({ kind: "unreadable", path, message });
    }
  }

  json<Value>(path: string): Promise<Value> {
    return this.parse(path, JSON.parse);
  }
}
