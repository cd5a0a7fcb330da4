// Follows a changed helper to the tests that use it, through other helpers and other files.
import { folderOf, isUnder, stemOf } from "../base/paths.ts";
import type { Declaration, Source, SupportDeclaration } from "../syntax/language.ts";
import { testsIn } from "../syntax/sources.ts";
import type { Change } from "./change.ts";
import type { FileEdits } from "./edited_declarations.ts";
import { encloses, Scopes } from "./scopes.ts";

/** What changed, and so affects a test. */
export interface Cause {
  file: string;
  /** The helper's name, or the data file's. */
  what: string;
  link?: "hook";
}

/** The test code of one file, and which parts of it a change has reached. */
class AffectedFile {
  readonly reached = new Map<Declaration, Cause>();
  /** No unchanged file can be using these. */
  readonly brandNew = new Set<Declaration>();
  /** Their code is as it was, so it is not what uses a new name. */
  readonly relabelled = new Set<Declaration>();
  readonly #scopes: Scopes;
  readonly #uses = new Map<Declaration, string[]>();

  constructor(readonly source: Source, removed: SupportDeclaration[] = []) {
    this.#scopes = new Scopes(source, removed);
  }

  /** What other files can see of the parts that were reached. */
  exports(): [SupportDeclaration, Cause][] {
    const hasTests = testsIn(this.source).length > 0;
    return [...this.reached].filter((entry): entry is [SupportDeclaration, Cause] => {
      const [part] = entry;
      if (part.kind === "test" || (hasTests && this.brandNew.has(part))) return false;
      if (part.kind === "hook") return !hasTests && part.scope.length === 0;
      return part.scope.length === 0 || part.member === true;
    });
  }

  /** Marks all that uses a reached part, here or in `imported`. Says whether that was anything. */
  spread(imported: [SupportDeclaration, Cause][]): boolean {
    const before = this.reached.size;
    for (let size = 0; size < this.reached.size + imported.length;) {
      size = this.reached.size + imported.length;
      const hooks = [...this.reached, ...imported].filter(([part]) => part.kind === "hook");
      for (const part of this.source.declarations) {
        if (this.reached.has(part)) continue;
        const hook = part.kind === "test" && hooks.find(([hook]) => encloses(hook, part));
        const cause = hook
          ? { ...hook[1], link: "hook" as const }
          : this.#causeThroughNames(part, imported);
        if (cause) this.reached.set(part, cause);
      }
    }
    return this.reached.size > before;
  }

  #causeThroughNames(
    user: Declaration,
    imported: [SupportDeclaration, Cause][],
  ): Cause | undefined {
    if (!this.#uses.has(user)) this.#uses.set(user, this.#scopes.uses(user));
    for (const name of this.#uses.get(user)!) {
      const local = this.#scopes.resolve(name, user);
      if (this.relabelled.has(user) && local.some((part) => this.brandNew.has(part))) continue;
      const cause = local.length > 0
        ? local.map((part) => this.reached.get(part)).find(Boolean)
        : imported.find(([part]) => part.names.includes(name) && !isSameText(part, user))?.[1];
      if (cause) return cause;
    }
  }
}

/** Two files that import the same thing do not get it from each other. */
function isSameText(one: Declaration, other: Declaration): boolean {
  return one.nodes.length === other.nodes.length &&
    one.nodes.every(({ text }, index) => text === other.nodes[index]!.text);
}

export class AffectedTests {
  readonly #files = new Map<string, AffectedFile>();
  readonly #searched = new Set<string>();

  constructor(private readonly change: Change) {}

  startAtEdits(
    source: Source,
    { added, edited, removed, relabelled }: Omit<FileEdits, "tests">,
  ): void {
    const file = new AffectedFile(source, removed);
    this.#files.set(source.path, file);
    for (const part of added) file.brandNew.add(part);
    for (const test of relabelled) file.relabelled.add(test);
    for (const part of [...added, ...edited, ...removed]) {
      if (part.kind === "loose") continue;
      file.reached.set(part, { file: source.path, what: part.names[0] ?? "a hook" });
    }
  }

  startAt(source: Source, part: Declaration, cause: Cause): void {
    this.#file(source).reached.set(part, cause);
  }

  /** Every part that the change reaches, by file. */
  async finish(): Promise<{ source: Source; reached: Map<Declaration, Cause> }[]> {
    for (let moving = true; moving;) {
      moving = await this.#addPossibleUsers();
      const providers = [...this.#files.values()]
        .map((file) => ({ provider: file.source, exports: file.exports() }))
        .filter(({ exports }) => exports.length > 0);
      for (const file of this.#files.values()) {
        const { source } = file;
        const imported = providers.flatMap(({ provider, exports }) =>
          provider !== source && provider.language === source.language &&
            source.language.reaches(source, provider.path)
            ? exports
            : []
        );
        if (file.spread(imported)) moving = true;
      }
    }
    return [...this.#files.values()];
  }

  /** Parses only the files that mention a reached name, or lie within reach of a hook. */
  async #addPossibleUsers(): Promise<boolean> {
    const { head, roles, sources, languages } = this.change;
    const words: string[] = [];
    const hooked: string[] = [];
    for (const file of this.#files.values()) {
      const { path } = file.source;
      for (const [part] of file.exports()) {
        if (part.kind !== "hook") words.push(...part.names);
        else hooked.push(path), words.push(stemOf(path));
      }
    }
    const unsearched = [...new Set(words)].filter((word) => !this.#searched.has(word));
    if (unsearched.length === 0) return false;
    for (const word of unsearched) this.#searched.add(word);
    const underHooks = head.paths.filter((path) =>
      hooked.some((hook) =>
        isUnder(folderOf(hook), path) && languages.of(hook) === languages.of(path)
      )
    );
    for (const path of [...await head.containing(unsearched), ...underHooks]) {
      const source = roles.mayHoldTestCode(path) && await sources.head.get(path);
      if (source) this.#file(source);
    }
    return true;
  }

  #file(source: Source): AffectedFile {
    const file = this.#files.get(source.path) ?? new AffectedFile(source);
    this.#files.set(source.path, file);
    return file;
  }
}
