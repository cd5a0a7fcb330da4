import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { copy } from "@std/fs/copy";
import { join } from "@std/path";
import { checksumsOf, formatChecksums } from "../../../src/formats/evidence/checksums.ts";
import { verifyEvidence } from "../../../src/formats/evidence/verify.ts";
import { Project } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

type Edit = [path: string, from: string | RegExp, to: string];

/** Edits after which the checksums are made anew, and what verify says of each. */
type Mismatches = Record<string, [Edit[], RegExp]>;

async function copyOf(original: string) {
  const folder = `${original}-${crypto.randomUUID()}`;
  await copy(original, folder);
  return folder;
}

async function resealedFlaws(folder: string) {
  await Deno.writeTextFile(join(folder, "SHA256SUMS"), formatChecksums(await checksumsOf(folder)));
  return (await verifyEvidence(folder)).flaws.map(({ path, message }) => `${path} ${message}`);
}

async function assertFinds(all: Mismatches, original: string, step: Deno.TestContext["step"]) {
  for (const [name, [edits, expected]] of Object.entries(all)) {
    await step(`${name}, under matching checksums`, async () => {
      const folder = await copyOf(original);
      for (const [path, from, to] of edits) {
        const text = await Deno.readTextFile(join(folder, path));
        assert(text.replace(from, to) !== text, `${path} has no ${from}`);
        await Deno.writeTextFile(join(folder, path), text.replace(from, to));
      }
      assertMatch((await resealedFlaws(folder)).join("\n"), expected);
    });
  }
}

const AS_CAUGHT: Edit[] = [
  ["report.json", /"not-caught",\s+"red": null/g, '"caught", "red": "exit"'],
  ["report.json", '"blocks": true', '"blocks": false'],
  ["report.json", '"outcome": "fail"', '"outcome": "pass"'],
  ["report.json", "not_demonstrated", "regression_observed"],
];

const AS_FAILED: Edit = [
  "observations.json",
  /"passed",(\s+"run": "\d+-red")/g,
  '"failed", "kind": "exit", "message": "x",$1',
];

/** For the evidence of a test that misses the bug. */
const MISMATCHES: Mismatches = {
  "another outcome": [
    [AS_CAUGHT[2]!],
    /report.json .* outcome "pass", but the results give "fail"/,
  ],
  "another verdict": [AS_CAUGHT, /report.json .* verdict "caught", but .* "not-caught"/],
  "a test left out": [
    [["report.json", /"tests": \[.*?\n {2}\]/s, '"tests": []']],
    /counts the tests as 0, but the results give 1/,
  ],
  "a case left out": [
    [["report.json", /"cases": \[.*?\]/s, '"cases": []']],
    /counts the cases of .* as 0/,
  ],
  "observations that the runs do not bear out": [
    [...AS_CAUGHT, AS_FAILED],
    /failed \(exit\), but in runs\/003-red\/results.json it passed/,
  ],
  "observations from no run": [
    [AS_FAILED, ["observations.json", /,\s+"run": "\d+-red"/g, ""]],
    /failed \(exit\), which no red run recorded/,
  ],
  "a build failure that no run had": [
    [AS_FAILED, ["observations.json", /"exit", ("message": "x"),[^}]+/g, '"build", $1']],
    /failed \(build\), which no red run recorded/,
  ],
  "a repeat that disagrees": [
    [["runs/002-green/results.json", '"passed"', '"failed"']],
    /passed, but in runs\/002-green\/results.json it failed/,
  ],
  "a retried test called merely silent": [
    [
      ["runs/002-green/results.json", '"passed"', '"flaky"'],
      ["observations.json", /"passed"(,\s+"run": "002)/, '"unknown", "message": "x"$1'],
    ],
    /gave no result, but .* it both failed and passed/,
  ],
  "one run counted twice": [
    [["observations.json", "002-green", "001-green"]],
    /had 1 green run, but each side ran 2 times/,
  ],
  "a run of the other side": [[["observations.json", "002-green", "004-red"]], /no green run/],
  "the result of another case": [
    [["runs/001-green/results.json", /"name": ".*"/, '"name": "other"']],
    /it is not case 0/,
  ],
  "a run that changed its inputs": [
    [["runs/001-green/run.json", '"edited": []', '"edited": ["answer.txt"]']],
    /it gave no result/,
  ],
  "a green run on red code": [
    [["runs/001-green/run.json", '"code": "green"', '"code": "red"']],
    /run.json ran on other code/,
  ],
  "another tree in the report": [
    [["report.json", /"tree": "\w+"/, '"tree": "0"']],
    /report.json is about other code/,
  ],
  "a file left out of a side": [
    [["code/red.txt", /.*answer.txt\n/, ""]],
    /code\/red.txt does not list the files of tree/,
  ],
  "a log outside the folder": [
    [["runs/001-green/run.json", "1.stdout.txt", "../../../evidence/report.md"]],
    /evidence\/report.md is missing/,
  ],
  "a newer format": [[["evidence.json", '"format": 1', '"format": 2']], /update redgreen/],
  "broken JSON": [[["report.json", /\}\s*$/, ""]], /report.json cannot be read/],
  "JSON of another shape": [[["observations.json", /.*/s, "[1]"]], /not in format 1/],
};

testWith("sh")("verify finds what is wrong with a folder", async ({ step }) => {
  await using project = await Project.create(
    { "answer.txt": "41\n" },
    { "answer.txt": "42\n", "tests/a_test.sh": "true" },
  );
  const original = join(project.folder, "evidence");
  await project.check({ cmd: "sh {files}", out: original });
  const blob = `code/blobs/${await project.git("rev-parse", "HEAD:answer.txt")}`;

  await step("nothing, where the folder truly records a failed check", async () => {
    const { code, stdout } = await project.run(
      "verify",
      await copyOf(original),
      "--format",
      "json",
    );
    const { intact, outcome, finding } = JSON.parse(stdout);
    assertEquals([code, intact, outcome, finding], [0, true, "fail", "not_demonstrated"]);
  });

  await step("each missing, added or altered file", async () => {
    const folder = await copyOf(original);
    await Deno.remove(join(folder, "runs/001-green/1.stdout.txt"));
    await Deno.writeTextFile(join(folder, "runs/.extra"), "");
    await Deno.writeTextFile(join(folder, "code/red.diff"), "");
    await Deno.remove(join(folder, "code/green.diff"));
    await Deno.symlink(join(original, "code/green.diff"), join(folder, "code/green.diff"));
    await Deno.writeTextFile(join(folder, "SHA256SUMS"), "nonsense\n", { append: true });
    const { code, stdout } = await project.run("verify", folder);
    assertEquals(code, 1);
    assertStringIncludes(stdout, "5 flaws");
    assertStringIncludes(stdout, "1.stdout.txt is missing");
    assertStringIncludes(stdout, ".extra was added");
    assertStringIncludes(stdout, "red.diff was altered");
    assertStringIncludes(stdout, "green.diff is no longer a regular file");
    assertStringIncludes(stdout, "SHA256SUMS has lines that are no checksum");
  });

  await step("no folder, or no evidence in it", async () => {
    for (const [folder, path] of [["nowhere", "."], ["answer.txt", "."], ["tests", "SHA256SUMS"]]) {
      const { flaws } = await verifyEvidence(project.path(folder!));
      assertEquals(flaws.map((flaw) => [flaw.kind, flaw.path]), [["missing", path]]);
    }
  });

  await step("content that is not the code's, or is gone with its checksum", async () => {
    const folder = await copyOf(original);
    await Deno.writeTextFile(join(folder, blob), "43\n");
    assertEquals(await resealedFlaws(folder), [`${blob} is not the content that has this id`]);
    await Deno.remove(join(folder, blob));
    assertEquals(await resealedFlaws(folder), [`${blob} is missing`]);
  });

  await assertFinds(MISMATCHES, original, step);
});

const SURVIVOR = /"survived"/;

const MUTANT_MISMATCHES: Mismatches = {
  "another score": [[["report.json", /"score": [\d.]+/, '"score": 100']], /the score 100, but/],
  "a survivor called killed": [[["report.json", SURVIVOR, '"killed"']], /killed, which its runs/],
  "a survivor called unviable": [[["report.json", SURVIVOR, '"unviable"']], /unviable, which/],
  "a survivor called skipped": [[["report.json", SURVIVOR, '"skipped"']], /skipped, which/],
  "a mutant left out": [[["report.json", /"id": "/, '"id": "other']], /leaves out mutant-/],
  "a guard that never failed": [
    [["report.json", '"guardedBy": [', '"guardedBy": ["other",']],
    /hunk at limit.js:1 guarded, which no run shows/,
  ],
};

testWith("sh")("verify holds hunks and mutants to their runs", async ({ step }) => {
  await using project = await Project.create({ "limit.js": "fits(a < b, true);\n" }, {
    "limit.js": "fits(a <= b, true);\n",
    "tests/a_test.sh": "grep -q 'a *<= *b' limit.js",
  });
  const out = join(project.folder, "evidence");
  const report = await project.check({ cmd: "sh {files}", out, hunks: true, mutate: true });
  const statuses = new Set(report.mutation!.mutants.map(({ status }) => status));
  assertEquals(statuses, new Set(["killed", "survived"]));
  assertEquals((await verifyEvidence(out)).flaws, []);
  await assertFinds(MUTANT_MISMATCHES, out, step);
});
