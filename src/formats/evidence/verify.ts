// Is an evidence folder intact, and do its verdicts follow from what it records?
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { someOf } from "../../base/words.ts";
import type { Report } from "../../model/report.ts";
import type { Results } from "../../model/results.ts";
import { type Checksums, checksumsOf, parseChecksums } from "./checksums.ts";
import {
  type Evidence,
  type EvidenceIndex,
  FILES,
  FORMAT,
  type OldTestRecord,
  PATHS,
  type RunRecord,
} from "./format.ts";
import { EvidenceReader, FatalFlaw, type Flaw, missing } from "./reader.ts";
import { flawsInCode } from "./verify_code.ts";
import { flawsInObservations } from "./verify_observations.ts";
import { flawsInVariants } from "./verify_variants.ts";
import { flawsInVerdicts } from "./verify_verdicts.ts";

export interface Verification {
  flaws: Flaw[];
  /** How many files the folder has checksums for. */
  files: number;
  /** Only of a folder without flaws. */
  report?: Report;
}

export async function verifyEvidence(folder: string): Promise<Verification> {
  const early = await flawOfWhole(folder);
  if (early) return { flaws: [early], files: 0 };
  const found = await checksumsOf(folder);
  const { sums, unreadable } = parseChecksums(
    await Deno.readTextFile(join(folder, FILES.checksums)),
  );
  const flaws = flawsInFiles(sums, found);
  if (unreadable.length > 0) {
    const message = `has lines that are no checksum of a new file: ${
      someOf(unreadable.map(String))
    }`;
    flaws.push({ kind: "unreadable", path: FILES.checksums, message });
  }
  const reader = new EvidenceReader(folder, found);
  try {
    const evidence = await readEvidence(reader);
    flaws.push(
      ...missingFiles(evidence, reader),
      ...flawsInObservations(evidence),
      ...flawsInVerdicts(evidence),
      ...flawsInVariants(evidence),
    );
    flaws.push(...await flawsInCode(evidence, reader));
    if (flaws.length === 0) return { flaws, files: sums.size, report: evidence.report };
  } catch (error) {
    flaws.push(asFlaw(error));
  }
  const distinct = new Map(flaws.map((flaw) => [`${flaw.path} ${flaw.message}`, flaw]));
  return { flaws: [...distinct.values()], files: sums.size };
}

async function flawOfWhole(folder: string): Promise<Flaw | undefined> {
  const inFolder = (name: string): Promise<Deno.FileInfo | undefined> =>
    Deno.lstat(join(folder, name)).catch(ifMissing);
  if (!(await Deno.stat(folder).catch(ifMissing))?.isDirectory) {
    return { kind: "missing", path: ".", message: "is not a folder" };
  }
  if (await inFolder(FILES.incomplete)) {
    const message = "says that the run did not finish: run it again with a new --out folder";
    return { kind: "incomplete", path: FILES.incomplete, message };
  }
  if (!(await inFolder(FILES.checksums))?.isFile) return missing(FILES.checksums);
}

function flawsInFiles(listed: Checksums, found: Checksums): Flaw[] {
  return [...new Set([...listed.keys(), ...found.keys()])].flatMap((path): Flaw[] => {
    if (!found.has(path)) return [missing(path)];
    if (!listed.has(path)) return [{ kind: "added", path, message: "was added" }];
    if (found.get(path) === listed.get(path)) return [];
    const message = found.get(path) ? "was altered" : "is no longer a regular file";
    return [{ kind: "altered", path, message }];
  });
}

async function readEvidence(reader: EvidenceReader): Promise<Evidence> {
  const index = await reader.json<EvidenceIndex>(FILES.index);
  if (index.format !== FORMAT) {
    const message = `has format ${index.format}, and this version reads ${FORMAT}: update redgreen`;
    throw new FatalFlaw({ kind: "unreadable", path: FILES.index, message });
  }
  const runs: Evidence["runs"] = new Map();
  for (const name of index.runs) {
    const results = await reader.json<Results>(PATHS.results(name));
    runs.set(name, { ...await reader.json<RunRecord>(PATHS.run(name)), results });
  }
  const report = await reader.json<Report>(FILES.report);
  const oldTests = reader.has(FILES.oldTests)
    ? await reader.json<OldTestRecord[]>(FILES.oldTests)
    : [];
  return { index, runs, report, oldTests, tests: await reader.json(FILES.observations) };
}

/** Finds a file that went together with its line in the checksums. */
function missingFiles({ runs }: Evidence, reader: EvidenceReader): Flaw[] {
  const logs = [...runs].flatMap(([name, { commands }]) =>
    commands.flatMap(({ stdout, stderr }) => [PATHS.log(name, stdout), PATHS.log(name, stderr)])
  );
  return [FILES.page, ...logs].filter((path) => !reader.has(path)).map(missing);
}

function asFlaw(error: unknown): Flaw {
  if (error instanceof FatalFlaw) return error.flaw;
  // Well-formed JSON of the wrong shape.
  if (!(error instanceof TypeError)) throw error;
  const message = `holds JSON that is not in format ${FORMAT}: ${error.message}`;
  return { kind: "unreadable", path: ".", message };
}
