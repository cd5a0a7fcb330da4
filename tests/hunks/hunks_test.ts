import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "@std/path";
import { renderMarkdown } from "../../src/formats/markdown.ts";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";
import { effectsOf } from "../../src/hunks/cosmetic.ts";
import { finish, Project } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const script = (note: string, rate: number, fee: number) =>
  `# ${note}\n\nRATE=${rate}\n\nNAME=tax\n\nFEE=${fee}\n`;

testWith("sh")("each hunk is reverted alone, in any language", async () => {
  await using project = await Project.create(
    { "tax.sh": script("Taxes", 1, 1), "old.bin": new Uint8Array([0, 1]), "README.md": "a" },
    {
      "tax.sh": script("All about taxes", 2, 2),
      "old.bin": null,
      "README.md": "b",
      "tests/tax_test.sh": '. ./tax.sh; [ "$RATE" = 2 ]',
    },
  );
  const report = await project.check({ cmd: "sh {files}", hunks: true });
  assertEquals(report.hunks.map(({ file, line, status }) => `${file}:${line} ${status}`), [
    "old.bin:1 unguarded",
    "tax.sh:3 guarded",
    "tax.sh:7 unguarded",
  ]);
  assertEquals(report.outcome, "pass");
  assertStringIncludes(renderMarkdown(report), "Reverting `tax.sh:7` alone breaks no test.");
});

testWith("python")("a hunk that the tests cannot import without is entangled", async () => {
  const tax = (doc: string, rate: number) =>
    `"""${doc}"""\n\n\ndef rate():\n    return ${rate}\n\n\nNAME = 1\n`;
  await using project = await Project.create({ "tax.py": tax("Old.", 1) }, {
    "tax.py": `${tax("New.", 2)}\n\ndef fee():\n    return 1\n`,
    "test_tax.py": "from tax import fee, rate\n\ndef test_rate():\n    assert rate() == 2\n\n" +
      "def test_fee():\n    assert fee()\n",
  });
  const { hunks } = await project.check({ python: PYTHON, hunks: true });
  assertEquals(hunks.map(({ status, guardedBy }) => [status, guardedBy]), [
    ["guarded", ["test_rate"]],
    ["entangled", []],
  ]);
});

const EDITS = [
  ["real", "a.py", 'f"{x:.2f}"', 'f"{x:.3f}"'],
  ["real", "a.py", "(a) = b", "(a,) = b"],
  ["real", "a.js", "const [a] = b;", "const [, a] = b;"],
  ["real", "a.css", "a { width: 10px }", "a { width: 20px }"],
  ["real", "a.css", "a { color: #fff }", "a { color: #000 }"],
  ["real", "a.sh", "#!/bin/sh\nls", "#!/bin/bash\nls"],
  [
    "real",
    "a.go",
    "package a\n//go:embed a\nvar A string",
    "package a\n//go:embed b\nvar A string",
  ],
  ["real", "a.go", 'package a\n// int a;\n//\nimport "C"', 'package a\n// long a;\n//\nimport "C"'],
  ["cosmetic", "a.go", "package a\n// Old.\nvar A string", "package a\n// New.\nvar A string"],
  ["cosmetic", "a.js", "const [é, b] = ['😀', 1]", 'const [\n  é,\n  b,\n] = ["😀", 1];'],
  ["cosmetic", "a.py", "(a, b) = c + d", "(a, b,) = c + \\\n  d"],
  ["cosmetic", "a.sh", "ls a b", "ls a \\\n  b"],
  ["cosmetic", "a.rs", "/// Old.\nfn a() { b!(1, 2) }", "/// New.\nfn a() { b!(1, 2,) }"],
] as const;

Deno.test("a hunk is left out only if it cannot change what the code does", async () => {
  for (const [effect, file, before, after] of EDITS) {
    const lines = { line: 1, endLine: 1, removed: [before], added: [after] };
    const hunk = { file, ...lines, edits: [], reverted: () => `${before}\n` };
    const change = { kinds: ECOSYSTEMS.kinds, languages: await ECOSYSTEMS.languagesOf([file]) };
    assertEquals(await effectsOf(change, [hunk], `${after}\n`), [effect], after);
  }
});

const rates = (rate: number, fee: number) =>
  `def rate():
    return ${rate}


def fee():
    return ${fee}
`;

testWith("python")(
  "a temporary file that one run leaves bends neither red nor a hunk",
  async () => {
    await using project = await Project.create({ "tax.py": rates(1, 1) }, {
      "tax.py": rates(2, 2),
      "test_tax.py": `import os, tempfile, pytest, tax
@pytest.mark.parametrize("path", [os.path.join(tempfile.gettempdir(), "redgreen-test-rate")])
def test_rate(path):
    if tax.rate() == 2:
        os.mkdir(path)
    assert os.path.isdir(path)
`,
    });
    const { tests, hunks } = await project.check({ python: PYTHON, hunks: true, jobs: 1 });
    assertEquals(tests.map(({ verdict }) => verdict), ["caught"]);
    assertEquals(hunks.map(({ status }) => status), ["guarded", "unguarded"]);
  },
);

testWith("sh")("a command of the user's keeps the user's TMPDIR", async () => {
  await using project = await Project.create({ "tax.sh": "RATE=1" }, {
    "tax.sh": "RATE=2",
    "tests/tax_test.sh": '. ./tax.sh; echo $RATE >> "$TMPDIR/log"',
  });
  await finish(project.start(["--cmd", "sh {files}"], { env: { TMPDIR: project.folder } }));
  assertEquals(await Deno.readTextFile(join(project.folder, "log")), "2\n1\n");
});
