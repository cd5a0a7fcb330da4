import { assert, assertEquals } from "@std/assert";
import type { MutantReport } from "../../../../src/model/report.ts";
import { Project } from "../../../support/project.ts";
import { testWith } from "../../../support/toolchains.ts";
import { warmContract } from "../../warm_contract.ts";

const test = testWith("rust");
const ALL = { maxMutants: 0, jobs: 1, changedTestsOnly: true };

/** Each mutant's status, by the line that it changes. */
async function statuses(project: Project, mutants: MutantReport[]): Promise<string[][]> {
  return await Promise.all(mutants.map(async ({ file, line, status }) => {
    const lines = (await Deno.readTextFile(project.path(file))).split("\n");
    return [lines[line - 1]!.trim(), status];
  }));
}

warmContract({
  runner: "cargo",
  needs: ["rust"],
  fixture: "rust-mutants",
  equip: () => ALL,
  async check({ warm, plain }, project) {
    const found = await statuses(project, warm);
    assertEquals(found, await statuses(project, plain));

    const has = (code: string, status: string) =>
      assert(found.some((each) => each[0]!.includes(code) && each[1] === status), `${found}`);
    has("AtomicU8::new(0)", "killed");
    has("amount >= 10", "killed");
    has("fetch_add", "killed");
    has("if with_coupon", "survived");
    has("now - start", "unviable");
    has("while orders > 0", "timeout");
    has("amount >= least", "killed");
    assertEquals(found.at(-1), ["true", "killed"], "the build script runs this one");
    // Only the switched build can know this.
    const unreached = warm.filter(({ reason }) => /reaches/.test(reason ?? ""));
    assert(unreached.some(({ original }) => original === "<"));
  },
});

test("cargo leaves a mutant unviable that trips a denied lint only when alone", async () => {
  const code = (body: string) =>
    `#![deny(warnings)]
pub fn sizes(small: u8, large: u8) -> Vec<u8> {
    let all = ${body};
    all
}
#[test]
fn has_both() {
    assert_eq!(sizes(1, 2), [1, 2]);
}
`;
  await using project = await Project.create({
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2015"\n',
    "src/lib.rs": code("vec![large, small]"),
  }, { "src/lib.rs": code("vec![small.min(large), 2]") });
  const statusesWhen = async (warm: boolean) => {
    const { mutation } = await project.mutate({ ...ALL, test: ["src/lib.rs"], warm });
    return await statuses(project, mutation!.mutants);
  };
  const found = await statusesWhen(true);
  assert(found.some(([, status]) => status === "unviable"), `${found}`);
  assertEquals(found, await statusesWhen(false));
});

test("cargo: a folder that one mutant leaves behind does not kill the next", async () => {
  await using project = await Project.create({
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
    "src/lib.rs": "",
  }, {
    "src/lib.rs": `pub fn checked(n: i32) -> i32 { n + 1 }
pub fn unchecked(n: i32) -> i32 { n + 1 }
#[test]
fn works_in_a_folder() {
    std::fs::create_dir("work").unwrap();
    assert_eq!(checked(1), 2);
    unchecked(1);
    std::fs::remove_dir("work").unwrap();
}
`,
  });
  const { mutation } = await project.mutate(ALL);
  assertEquals(
    new Set(mutation!.mutants.map(({ line, status }) => `${line} ${status}`)),
    new Set(["1 killed", "2 survived"]),
  );
});

test("cargo: a slow test is not taken for a hang", async () => {
  await using project = await Project.create({
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
    "src/lib.rs": "",
  }, {
    "src/lib.rs": `pub fn is_open() -> bool { true }
#[test]
fn is_slow() {
    is_open();
    std::thread::sleep(std::time::Duration::from_secs(4));
}
`,
  });
  const { mutation } = await project.mutate(ALL);
  assertEquals(mutation!.mutants.map(({ status }) => status), ["survived"]);
});
