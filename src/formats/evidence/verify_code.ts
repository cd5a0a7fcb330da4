// Checks that the code in a folder is the code that its report and its runs name.
import { differingFrom, type FileList, objectId, parseList, treeId } from "./file_list.ts";
import { type Evidence, FILES, PATHS } from "./format.ts";
import { type EvidenceReader, type Flaw, inconsistent, missing } from "./reader.ts";

export async function flawsInCode(evidence: Evidence, reader: EvidenceReader): Promise<Flaw[]> {
  const flaws = flawsInNames(evidence);
  const list = (name: string, under?: FileList): Promise<FileList> =>
    reader.parse(PATHS.list(name), (text) => parseList(text, under));
  const base = await list("base");
  const blobs = new Set<string>();
  for (const { name, tree, over, rebuildsAs } of evidence.index.code) {
    const files = await list(name, over === undefined ? undefined : await list(over));
    // A difference from a tree that no list can rebuild exactly has no id to be held to.
    const isComparable = !evidence.index.code.some((state) =>
      state.name === over && state.rebuildsAs
    );
    if (isComparable && treeId(files, tree) !== (rebuildsAs ?? tree)) {
      flaws.push(inconsistent(PATHS.list(name), `does not list the files of tree ${tree}`));
    }
    for (const [, { id }] of differingFrom(base, files)) blobs.add(id);
  }
  for (const id of blobs) {
    const path = PATHS.blob(id);
    if (!reader.has(path)) flaws.push(missing(path));
    else if (objectId("blob", await reader.bytes(path), id) !== id) {
      flaws.push(inconsistent(path, "is not the content that has this id"));
    }
  }
  return flaws;
}

function flawsInNames({ index, report, runs }: Evidence): Flaw[] {
  const trees = new Map(index.code.map(({ name, tree }) => [name, tree]));
  const head = report.change!.tree;
  const flaws = [...runs].flatMap(([name, { variant, code }]) =>
    !trees.has(code) || (variant === "green" && trees.get(code) !== head)
      ? [inconsistent(PATHS.run(name), "ran on other code than the report is about")]
      : []
  );
  if (trees.get("green") === head) return flaws;
  return [inconsistent(FILES.report, "is about other code than the folder holds"), ...flaws];
}
