// Asks the Go compiler which mutants leave the build as it is.
import { join } from "@std/path";
import { fileNameOf, folderOf } from "../../base/paths.ts";
import type { Inspection, Job } from "../../engine/runner.ts";
import type { Mutant } from "../../model/mutant.ts";
import { splicedPart } from "../../syntax/splice.ts";
import { field, type Node, nodesAround, parse } from "../../syntax/tree.ts";
import { Toolchain } from "./toolchain.ts";

export async function inspect(job: Job, mutants: Mutant[]): Promise<Inspection> {
  const found: Inspection = new Map();
  const toolchain = await Toolchain.of(job);
  if (typeof toolchain === "string") return found;
  const inGo = mutants.filter(({ edit }) => edit.path.endsWith(".go"));
  for (const [folder, all] of Map.groupBy(inGo, ({ edit }) => folderOf(edit.path))) {
    const { IgnoredGoFiles = [] } = await toolchain.describePackage(folder);
    for (const mutant of all) {
      if (IgnoredGoFiles.includes(fileNameOf(mutant.edit.path))) found.set(mutant, "not built");
    }
    const built = all.filter((mutant) => !found.has(mutant));
    for (const mutant of await compiledAlike(job, toolchain, folder, built)) {
      found.set(mutant, "same code");
    }
  }
  return found;
}

/** One build does for all: each mutant's function is added twice, with and without the mutant. */
async function compiledAlike(
  { head, workspace }: Job,
  toolchain: Toolchain,
  folder: string,
  mutants: Mutant[],
): Promise<Mutant[]> {
  let hasCopies = false;
  for (const [path, inFile] of Map.groupBy(mutants, ({ edit }) => edit.path)) {
    const text = (await head.text(path))!;
    const root = await parse("go", text);
    const copies = inFile.flatMap((mutant) =>
      copiesOf(text, root, mutant, mutants.indexOf(mutant))
    );
    await Deno.writeTextFile(join(workspace.root, path), [text, ...copies].join("\n"));
    hasCopies ||= copies.length > 0;
  }
  const code = new Map<string, string[]>();
  let lines: string[] | undefined;
  const exit = hasCopies && await toolchain.printCode(folder, (line) => {
    // A symbol starts at the margin. Those of a function's closures and tables have its name in theirs.
    const name = /^\S*?(redgreen\d+[AB])\S* S(TEXT|RODATA)\b/.exec(line)?.[1];
    if (name) lines = code.set(name, code.get(name) ?? []).get(name);
    else if (!line.startsWith("\t")) lines = undefined;
    else if (/^\t(0x[\da-f]+ [\da-f]{2} |rel )(?!.*\(.*:\d+\))/.test(line)) {
      lines?.push(line.replace(/redgreen\d+[AB]/g, ""));
    }
  });
  return !exit || exit.code !== 0 ? [] : mutants.filter((_, number) => {
    const [original, mutated] = ["A", "B"].map((side) => code.get(`redgreen${number}${side}`));
    return !!original?.length && original.join() === mutated?.join();
  });
}

function copiesOf(text: string, root: Node, { edit }: Mutant, number: number): string[] {
  const definition = nodesAround(root.descendantForIndex(edit.start, edit.end))
    .find(({ type }) => /^(function|method)_declaration$/.test(type));
  const [name, body] = [field(definition, "name"), field(definition, "body")];
  if (!name || !body || edit.start <= body.startIndex) return [];
  const copy = (side: string, edits: Mutant["edit"][]): string =>
    splicedPart(text, definition!.startIndex, definition!.endIndex, [
      { start: name.startIndex, end: name.endIndex, text: `redgreen${number}${side}` },
      ...edits,
    ]);
  return [copy("A", []), copy("B", [edit])];
}
