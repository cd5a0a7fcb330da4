import { assertEquals } from "@std/assert";
import { gradleSettings } from "../../../src/ecosystems/jvm/settings/gradle_settings.ts";
import { pomSettings } from "../../../src/ecosystems/jvm/settings/pom_settings.ts";

async function compared(settings, base, head) {
  const { purposes, withTestSettings } = await settings.compare(base, head, "");
  return [[...purposes].toSorted().join(), withTestSettings];
}

const pom = (...parts) => `<?xml version="1.0"?>\n<project>\n  ${parts.join("\n  ")}\n</project>\n`;
const uses = (name, version, scope = "compile") =>
  `<dependency><artifactId>${name}</artifactId><version>${version}</version><scope>${scope}</scope></dependency>`;
const all = (...dependencies) => `<dependencies>${dependencies.join("\n")}</dependencies>`;
const SUREFIRE =
  "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId></plugin></plugins></build>";

Deno.test("pom.xml: test dependencies, their versions and Surefire's settings are no fix", async () => {
  const side = (version, ...more) =>
    pom(`<properties><v>${version}</v></properties>`, all(uses("junit", "${v}", "test")), ...more);
  assertEquals(await compared(pomSettings, side(4), side(5, SUREFIRE)), [
    "tests",
    side(5, SUREFIRE),
  ]);
});

Deno.test("pom.xml: the rest is reverted around what the tests need", async () => {
  const mock = uses("mock", 1, "test");
  assertEquals(
    await compared(
      pomSettings,
      pom("<version>1</version>", all(uses("json", 1))),
      pom("<version>2</version>", all(uses("json", 2), mock), SUREFIRE),
    ),
    [
      "dependencies,metadata,tests",
      pom("<version>1</version>", all(uses("json", 1), mock), SUREFIRE),
    ],
  );
});

Deno.test("pom.xml: a dependency that changes its scope is reverted", async () => {
  const [test, compile] = ["test", "compile"].map((scope) => pom(all(uses("json", 1, scope))));
  assertEquals((await compared(pomSettings, test, compile))[1], test);
  assertEquals((await compared(pomSettings, compile, test))[1], compile);
});

Deno.test("build.gradle: test dependencies and the test task's settings are no fix", async () => {
  const side = (version, ...forTests) =>
    `dependencies {\n  implementation "a:json:${version}" // {\n${forTests[0] ?? ""}}\n${
      forTests[1] ?? ""
    }`;
  const forTests = [
    '  testImplementation("a:mock:1") {\n    exclude group: "b"\n  }\n',
    "tasks.named('test') {\n  useJUnitPlatform()\n}\n",
  ];
  assertEquals((await compared(gradleSettings, side(1), side(1, ...forTests)))[0], "tests");
  assertEquals(
    await compared(gradleSettings, side(1), side(2, ...forTests)),
    ["dependencies,tests", side(1, ...forTests)],
  );
});
