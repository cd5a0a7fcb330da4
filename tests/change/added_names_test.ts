import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { Project, verdicts } from "../support/project.ts";
import { PYTHON, testWith } from "../support/toolchains.ts";

const shop = (field: string, option: string) => `
import argparse

class Model:
    def __init__(self, **given):
        for name in given:
            if not hasattr(self, name):
                raise TypeError(f"{name!r} is an invalid keyword argument for Item")

class Item(Model):
    price = 0
    ${field}

def archived():
    return Item(hidden=True)

def main(words):
    parser = argparse.ArgumentParser()
    ${option}
    return parser.parse_args(words)
`;

testWith("python")("a test that only gives a new field or option needs the fix", async () => {
  await using project = await Project.create({ "shop.py": shop("", "") }, {
    "shop.py": shop("hidden = False", 'parser.add_argument("--dry-run", action="store_true")'),
    "test_shop.py": `
import shop

def test_field():
    shop.Item(hidden=True)

def test_option():
    shop.main(["--dry-run"])

def test_old_code_gave_it():
    shop.archived()
`,
  });
  const evidence = join(project.folder, "evidence");
  const report = await project.report(
    "--python",
    PYTHON,
    "--runner=pytest",
    "--out",
    evidence,
  );
  assertEquals(verdicts(report), {
    test_field: "needs-build",
    test_option: "needs-build",
    test_old_code_gave_it: "caught/exception",
  });
  assertEquals((await project.run("verify", evidence)).code, 0);
});
