// The command `verify`.
import { join } from "@std/path";
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { VERSION } from "../base/version.ts";
import { count, printable } from "../base/words.ts";
import { type Verification, verifyEvidence } from "../formats/evidence/verify.ts";
import { renderJson } from "../formats/files.ts";
import { commitsOf } from "../formats/phrases.ts";
import type { Invocation } from "./invocation.ts";

export async function verify({ operands, settings }: Invocation): Promise<number> {
  const [folder, ...others] = operands;
  if (!folder || others.length > 0) {
    throw new RedgreenError(
      "Cannot verify: name one folder that --out wrote, as in: redgreen verify DIR",
    );
  }
  const verification = await verifyEvidence(folder);
  print(
    settings.format === "json"
      ? renderJson(documentOf(verification))
      : `${linesOf(folder, verification).map(printable).join("\n")}\n`,
  );
  return verification.flaws.length === 0 ? 0 : 1;
}

function documentOf({ flaws, report }: Verification): unknown {
  return {
    schema: 1,
    tool: { name: "redgreen", version: VERSION },
    intact: flaws.length === 0,
    flaws,
    outcome: report?.outcome ?? null,
    finding: report?.finding ?? null,
  };
}

function linesOf(folder: string, { flaws, files, report }: Verification): string[] {
  if (!report) {
    return [
      `NOT INTACT: ${folder} has ${count(flaws.length, "flaw")}.`,
      ...flaws.map(({ path, message }) => `  ${join(folder, path)} ${message}.`),
    ];
  }
  const { outcome, finding, change } = report;
  return [
    `INTACT: ${count(files, "file")} match their checksums, and the verdicts follow from the ` +
    "recorded results.",
    `It records the outcome ${outcome}${finding ? ` (${finding})` : ""} for ${commitsOf(change!)}.`,
  ];
}
