// One state of the code, read from git's objects.
import { decodeIfKnown, survivesEditing, UTF_8 } from "../base/source_text.ts";
import type { Objects } from "./objects.ts";

export interface Entry {
  mode: string;
  id: string;
}

/** Not a symlink or a submodule. */
export function isRegularFile(entry: Entry | undefined): entry is Entry {
  return entry?.mode.startsWith("100") ?? false;
}

export function isSubmodule(entry: Entry | undefined): entry is Entry {
  return entry?.mode === "160000";
}

/** A project's files by repository path. Runners and languages see no more of git than this. */
export interface Files {
  readonly paths: string[];
  has(path: string): boolean;
  /** Undefined where there is no regular file, or its encoding is unknown. */
  text(path: string): Promise<string | undefined>;
}

/** Names a file's encoding, as TextDecoder spells it. */
export type EncodingOf = (path: string, bytes: Uint8Array) => string;

export class Tree implements Files {
  readonly paths: string[];
  readonly #texts = new Map<string, Promise<string | undefined>>();

  constructor(
    readonly id: string,
    readonly entries: ReadonlyMap<string, Entry>,
    private readonly store: Objects,
    readonly encodingOf: EncodingOf = () => UTF_8,
  ) {
    this.paths = [...entries.keys()];
  }

  /** The same files, with their texts read in these encodings. */
  withEncodings(encodingOf: EncodingOf): Tree {
    return new Tree(this.id, this.entries, this.store, encodingOf);
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  async bytes(path: string): Promise<Uint8Array | undefined> {
    const entry = this.entries.get(path);
    return isRegularFile(entry) ? await this.store.read(entry.id) : undefined;
  }

  text(path: string): Promise<string | undefined> {
    const text = this.#texts.get(path) ?? this.#decode(path);
    this.#texts.set(path, text);
    return text;
  }

  async #decode(path: string): Promise<string | undefined> {
    const bytes = await this.bytes(path);
    return bytes && decodeIfKnown(bytes, this.encodingOf(path, bytes));
  }

  async encoding(path: string): Promise<string | undefined> {
    const bytes = await this.bytes(path);
    return bytes && this.encodingOf(path, bytes);
  }

  /** Whether an edit of a file's text leaves its other bytes as they are. */
  async isEditable(path: string): Promise<boolean> {
    if (await this.text(path) === undefined) return false;
    const bytes = (await this.bytes(path))!;
    return survivesEditing(bytes, this.encodingOf(path, bytes));
  }

  /** Those of `words` that occur, as whole words, in the text files that match a glob. */
  async wordsUsed(words: string[], globs: string[]): Promise<Set<string>> {
    const needles = words.filter((word) => word !== "" && !word.includes("\n"));
    if (needles.length === 0) return new Set();
    const git = this.store.git.with({ GIT_LITERAL_PATHSPECS: "0" });
    const search = ["grep", "-h", "-o", "-w", "-I", "-F", "-f", "-", this.id, "--", ...globs];
    return new Set((await git.attempt(search, needles.join("\n"))).stdout.split("\n"));
  }

  /** The text files that hold any of these strings. */
  async containing(strings: string[]): Promise<string[]> {
    const needles = strings.filter((needle) => needle !== "" && !needle.includes("\n"));
    if (needles.length === 0) return [];
    const search = ["grep", "-l", "-z", "-I", "-F", "-f", "-", this.id];
    const { stdout } = await this.store.git.attempt(search, needles.join("\n"));
    return stdout.split("\0").slice(0, -1).map((hit) => hit.slice(this.id.length + 1));
  }
}
