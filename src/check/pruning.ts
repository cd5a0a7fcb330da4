// The test code that has been taken out of a variant so far, and the problem behind each cut.
import { wholeText } from "../base/text_edit.ts";
import type { Change } from "../change/change.ts";
import type { Run } from "../engine/bench.ts";
import type { Edit, Variant } from "../engine/variant.ts";
import type { Failure, Position, Problem } from "../model/results.ts";
import type { BuildError, Loss, Source } from "../syntax/language.ts";
import { parseSource } from "../syntax/sources.ts";

/** Why a test had to go, and the run that showed it. */
export interface Cause {
  problem: Problem;
  run: Run;
}

/** A problem to cut at. Its cause is an earlier one, if the cut for that brought it about. */
export interface Fault {
  problem: Problem;
  cause: Cause;
}

export class Pruning {
  readonly edits: Edit[] = [];
  readonly #faults: Fault[] = [];
  readonly #losses: Loss[] = [];
  /** By file and test name: the message of the problem that took it. */
  readonly #dropped = new Map<string, string>();

  constructor(private readonly change: Change, private readonly whole: Variant) {}

  get variant(): Variant {
    return { ...this.whole, edits: [...this.whole.edits, ...this.edits] };
  }

  /** Whether the tests that stay could depend on what went, in a way that syntax does not show. */
  get mayBeMissed(): boolean {
    return this.#losses.length > 0;
  }

  /** Says whether any file changed. */
  async cutAt(faults: Fault[]): Promise<boolean> {
    const before = this.edits.length;
    this.#faults.push(...faults);
    const errors: (BuildError & Position)[] = [];
    for (const { problem } of faults) {
      const place = await this.#placeOf(problem);
      if (place) errors.push({ ...place, message: problem.message, thrown: !!problem.thrown });
    }
    const losses: Loss[] = [];
    for (const [path, inFile] of Map.groupBy(errors, ({ file }) => file)) {
      const source = await this.#sourceOf(path);
      if (source) losses.push(...this.#prune(path, source, inFile, []));
    }
    await this.#follow(losses);
    return this.edits.length > before;
  }

  /** The cause that took this test, if one did. */
  causeOf(file: string, test: string): Cause | undefined {
    return this.#causeWith(this.#dropped.get(`${file}\0${test}`), file);
  }

  /** The groups of tests whose own body failed, outside any declaration. */
  get failedGroups(): { file: string; tests: string[]; cause: Cause }[] {
    return this.#losses.flatMap(({ file, group, message }) =>
      group ? { file, tests: group, cause: this.#causeWith(message, file)! } : []
    );
  }

  #causeWith(message: string | undefined, file: string): Cause | undefined {
    const faults = this.#faults.filter(({ problem }) => problem.message === message);
    return (faults.find(({ problem }) => problem.blocks.includes(file)) ?? faults[0])?.cause;
  }

  /** The cause of a failure that comes of the cuts. In doubt, one that is no catch. */
  blameFor(files: string[], failure?: Failure): Cause | undefined {
    const faults = this.#faults.filter(({ problem: { blocks, message } }) =>
      blocks.some((file) => files.includes(file)) &&
      this.#losses.some((loss) => loss.message === message)
    );
    const isTraced = ({ problem: { message } }: Fault): boolean =>
      !!failure?.message.includes(message) ||
      this.#losses.some((loss) =>
        loss.message === message && loss.names.some((name) => name === failure?.missingName)
      );
    const isSafer = ({ cause }: Fault): boolean => !cause.problem.thrown;
    const lacksName = ({ cause }: Fault): boolean => !!cause.problem.thrown?.missingName;
    return (faults.find(isTraced) ?? faults.find(isSafer) ?? faults.find(lacksName) ?? faults[0])
      ?.cause;
  }

  /** Where the code under test does not import, the cut is at the test code that imports it. */
  async #placeOf({ at, importedAt }: Problem): Promise<Position | undefined> {
    for (const place of at && importedAt ? [at, ...importedAt] : []) {
      if (await this.#isTestCode(place.file)) return place;
    }
    return at;
  }

  /** Takes out, in other files, the users of what went. */
  async #follow(losses: Loss[]): Promise<void> {
    if (losses.length === 0) return;
    const further: Loss[] = [];
    const words = losses.flatMap(({ names }) => names);
    for (const path of await this.change.head.containing(words)) {
      const source = await this.#isTestCode(path) && await this.#sourceOf(path);
      if (!source) continue;
      const reached = losses.filter(({ file }) =>
        file !== path && this.change.languages.of(file) === source.language &&
        source.language.reaches(source, file)
      );
      if (reached.length > 0) further.push(...this.#prune(path, source, [], reached));
    }
    await this.#follow(further);
  }

  /** Returns the losses that are new. */
  #prune(path: string, source: Source, errors: BuildError[], losses: Loss[]): Loss[] {
    const result = source.language.prune!(source, errors, losses);
    if (!result) return [];
    if (result.text !== source.text) this.edits.push(wholeText(path, result.text));
    for (const { name, message } of result.dropped) {
      const key = `${source.path}\0${name}`;
      if (!this.#dropped.has(key)) this.#dropped.set(key, message);
    }
    const known = new Set(this.#losses.map((loss) => JSON.stringify(loss)));
    const fresh = (result.losses ?? []).filter((loss) => !known.has(JSON.stringify(loss)));
    this.#losses.push(...fresh);
    return fresh;
  }

  /** A file that the variant has back at its old path is read under the head's, as its tests are. */
  async #sourceOf(pathInVariant: string): Promise<Source | undefined> {
    const { files, head, languages } = this.change;
    const renamed = !head.has(pathInVariant) &&
      files.find(({ basePath }) => basePath === pathInVariant);
    const path = renamed ? renamed.path : pathInVariant;
    const language = languages.of(path);
    const text = language?.prune && await this.#textOf(pathInVariant);
    if (!text || (head.has(path) && !await head.isEditable(path))) return undefined;
    const allTestCode = await this.#isTestCode(path);
    return parseSource(language, text, { path, files: head, allTestCode });
  }

  async #isTestCode(path: string): Promise<boolean> {
    const { files, head, roles } = this.change;
    return files.some((file) => file.path === path && file.role === "test") ||
      await roles.isTestSide(path, head);
  }

  /** The variant's edits replace whole files, so the last one holds all of a file. */
  async #textOf(path: string): Promise<string | undefined> {
    const edit = this.variant.edits.findLast((edit) => edit.path === path);
    if (!edit) return await this.change.head.text(path);
    return "text" in edit ? edit.text : await this.change.base.text(path);
  }
}
