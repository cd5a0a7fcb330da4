// Writes probes and mutants into the workspace's files, where any kind of loader finds them.
import { join } from "@std/path";
import { extname } from "@std/path/posix";
import { applyEdit } from "../../../base/text_edit.ts";
import type { WarmJob } from "../../../engine/runner.ts";
import type { Mutant } from "../../../model/mutant.ts";
import { descendants, parse } from "../../../syntax/tree.ts";
import { GRAMMARS } from "../syntax/grammars.ts";
import { withProbes } from "../syntax/probes.ts";

const HIT = "__redgreenHit";

export class WarmSources {
  /** ts-jest copies an enum's values into the files that use it, and compiles those only once. */
  readonly inEnums = new Set<Mutant>();
  readonly #originals = new Map<string, string>();
  /** What the files that differ from the head hold now. */
  #written = new Map<string, string>();
  #clock = Date.now();

  private constructor(
    private readonly job: WarmJob,
    private readonly onWrite: (path: string) => void,
  ) {}

  static async open(job: WarmJob, onWrite: (path: string) => void): Promise<WarmSources> {
    const sources = new WarmSources(job, onWrite);
    for (const path of new Set(job.mutants.map(({ edit }) => edit.path))) {
      // An edit's offsets count in the head's text, whatever line ends the checkout has.
      sources.#originals.set(path, (await job.head.text(path))!);
    }
    return sources;
  }

  /** Null restores the head. */
  apply(mutant: Mutant | null): void {
    if (!mutant) return this.#write(new Map());
    const { path } = mutant.edit;
    const text = this.#originals.get(path)!;
    this.#write(new Map([[path, applyEdit(text, mutant.edit)]]));
  }

  /**
   * Returns the probe before each mutant that can have one. Each file also leaves a mark in the
   * global object of whatever loads it.
   */
  async applyProbes(): Promise<Map<Mutant, number>> {
    Deno.writeTextFileSync(this.#hitsFile, "");
    const probed = new Map<Mutant, number>();
    const texts = new Map<string, string>();
    for (const [path, all] of Map.groupBy(this.job.mutants, ({ edit }) => edit.path)) {
      const grammar = GRAMMARS[extname(path)];
      if (!grammar) continue;
      const original = this.#originals.get(path)!;
      const root = await parse(grammar, original);
      for (const { startIndex, endIndex } of descendants(root, "enum_declaration")) {
        all.filter(({ edit }) => edit.start < endIndex && startIndex <= edit.end)
          .forEach((mutant) => this.inEnums.add(mutant));
      }
      // Whole lines can declare what code before them uses.
      const mutants = all.filter((mutant) => !mutant.movesLines && !this.inEnums.has(mutant));
      // A function that is turned into a string runs without the rest of its file.
      const call = (number: number): string => `typeof ${HIT}=="function"&&${HIT}(${number})`;
      const edits = mutants.map(({ edit }) => edit);
      const { text, probes } = withProbes(original, root, edits, call, probed.size);
      texts.set(path, `${text}\n;${this.#runtime(path, grammar !== "javascript")}`);
      probes.forEach((number, index) =>
        number !== undefined && probed.set(mutants[index]!, number)
      );
    }
    this.#write(texts);
    return probed;
  }

  /** Where the worker does not listen, as in another process, hits go to a file. */
  #runtime(path: string, isTyped: boolean): string {
    const any = isTyped ? ":any" : "";
    return `function ${HIT}(n${any})${any}{
      var g${any}=globalThis, p=g.process;
      if(g.__redgreen)return g.__redgreen(n);
      var seen=g.__redgreenSeen||(g.__redgreenSeen={});
      if(seen[n]||!p||!p.getBuiltinModule)return;
      seen[n]=true;
      p.getBuiltinModule("fs").appendFileSync(${JSON.stringify(this.#hitsFile)},n+"\\n");
    }
    (globalThis${isTyped ? " as any" : ""}).__redgreenLoaded=true;${HIT}(${
      this.loadingProbeOf(path)
    });`;
  }

  /** The probe that is hit as a file loads. */
  loadingProbeOf(path: string): number {
    return -1 - [...this.#originals.keys()].indexOf(path);
  }

  /** The probes that other processes and threads have hit since the last call. */
  takeOutsideHits(): Set<number> {
    const hits = Deno.readTextFileSync(this.#hitsFile).split("\n").slice(0, -1).map(Number);
    Deno.truncateSync(this.#hitsFile);
    return new Set(hits);
  }

  get #hitsFile(): string {
    return join(this.job.workspace.scratch, "hits");
  }

  #write(texts: Map<string, string>): void {
    for (const path of new Set([...this.#written.keys(), ...texts.keys()])) {
      if (texts.get(path) === this.#written.get(path)) continue;
      const original = this.#originals.get(path)!;
      const file = join(this.job.workspace.root, path);
      Deno.writeTextFileSync(file, texts.get(path) ?? original);
      // jest knows a version of a file by its time, which some file systems keep in seconds.
      const time = new Date(this.#clock -= 2000);
      Deno.utimeSync(file, time, time);
      this.onWrite(file);
    }
    this.#written = texts;
  }
}
