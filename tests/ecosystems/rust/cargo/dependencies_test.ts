import { assertEquals, assertMatch, assertRejects } from "@std/assert";
import { join, toFileUrl } from "@std/path";
import { RedgreenError } from "../../../../main.ts";
import type { Report } from "../../../../src/model/report.ts";
import { finish, Project, verdicts } from "../../../support/project.ts";
import { testWith } from "../../../support/toolchains.ts";

const test = testWith("rust");
const manifest = (name: string, rest = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;

test("cargo compiles a fetched dependency once, and follows a renamed module", async () => {
  await using dependency = await Project.create();
  const log = join(dependency.folder, "builds");
  await dependency.commit({
    "Cargo.toml": manifest("base-rate"),
    "src/lib.rs": "pub const RATE: u8 = 2;",
    "build.rs": `fn main() {
      let log = ${JSON.stringify(log)};
      std::fs::write(log, std::fs::read_to_string(log).unwrap_or_default() + "built ").unwrap();
    }`,
  });
  const code = (operator: string) =>
    `${"// This keeps the file alike enough for git to see a rename.\n".repeat(5)}
    pub fn fee(n: u8) -> u8 { n ${operator} base_rate::RATE }\n`;
  await using project = await Project.create({
    "Cargo.toml": manifest(
      "shop",
      `[dependencies]\nbase-rate.git = "${toFileUrl(dependency.root)}"`,
    ),
    "src/lib.rs": "pub mod fee;",
    "src/fee.rs": code("+"),
  }, {
    "src/lib.rs": "pub mod fees;",
    "src/fee.rs": null,
    "src/fees.rs": `${code("*")}#[test]\nfn triples() { assert_eq!(fee(3), 6); }`,
  });
  // A plain file in there is no crate.
  await project.write({ ".git/info/exclude": "vendor\n", "vendor/notes.txt": "" });
  const env = { CARGO_HOME: join(project.folder, "cargo-home") };
  const report: Report = JSON.parse(
    (await finish(project.start(["--format=json"], { env }))).stdout,
  );
  assertEquals(verdicts(report), { "fees::triples": "caught/assertion" });
  assertEquals(await Deno.readTextFile(log), "built ");
});

test("cargo gives no verdict on code that an absolute path takes from the checkout", async () => {
  await using project = await Project.create();
  await project.commit({
    "rates/Cargo.toml": manifest("rates"),
    "rates/src/lib.rs": "pub const RATE: u8 = 1;",
    "shop/Cargo.toml": manifest(
      "shop",
      `[dependencies]\nrates.path = ${JSON.stringify(project.path("rates"))}\n` +
        '[[test]]\nname = "rate"\nharness = false',
    ),
    "shop/tests/rate.rs": "fn main() {}",
  });
  await project.commit({
    "rates/src/lib.rs": "pub const RATE: u8 = 2;",
    "shop/tests/rate.rs": "fn main() { assert_eq!(rates::RATE, 2); }",
  });
  const report = await project.check();
  assertEquals(verdicts(report), { main: "did-not-run" });
  assertMatch(report.tests[0]!.reason, /rates, outside the workspace/);

  await assertRejects(
    () => project.check({ exec: "no-such-cargo" }),
    RedgreenError,
    "no-such-cargo",
  );
  await assertRejects(() => project.check({ exec: "cargo nextest run" }), RedgreenError, "--junit");
});
