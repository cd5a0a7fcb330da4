// Java mutants against PIT, on the same lines and tests.
import { join } from "@std/path";
import { MUTATE } from "./mutants.ts";
import type { Part } from "./part.ts";
import { type Files, medians, Sample } from "./sample.ts";

const PIT = "1.25.9";
const [CLASSES, RULES] = [4, 8];

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
    <version>5.11.4</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin>
      <groupId>org.pitest</groupId><artifactId>pitest-maven</artifactId><version>${PIT}</version>
      <dependencies><dependency>
        <groupId>org.pitest</groupId><artifactId>pitest-junit5-plugin</artifactId>
        <version>1.2.3</version>
      </dependency></dependencies>
    </plugin>
  </plugins></build>
</project>
`;

/** PIT mutates whole classes, so the change adds whole classes. */
function added(name: string): Files {
  const each = (write: (rule: string) => string): string =>
    Array.from({ length: RULES }, (_, index) => write(`rule${index}`)).join("\n");
  const rules = each((rule) =>
    `  static int ${rule}(int n) {
    if (n >= 10) {
      return n * 3 - 5;
    }
    return n;
  }`
  );
  const tests = each((rule) =>
    `  @org.junit.jupiter.api.Test
  void ${rule}() {
    assertEquals(9, ${name}.${rule}(9));
    assertEquals(25, ${name}.${rule}(10));
    assertEquals(55, ${name}.${rule}(20));
  }`
  );
  const imports = "import static org.junit.jupiter.api.Assertions.assertEquals;";
  return {
    [`src/main/java/shop/${name}.java`]: `package shop;\nclass ${name} {\n${rules}\n}\n`,
    [`src/test/java/shop/${name}Test.java`]:
      `package shop;\n${imports}\nclass ${name}Test {\n${tests}\n}\n`,
  };
}

export const part: Part = {
  needs: [["mvn", "--version"]],
  async *measure() {
    const classes = Array.from({ length: CLASSES }, (_, index) => added(`Prices${index}`));
    await using sample = await Sample.create(
      { "pom.xml": POM, ".gitignore": "target/\n" },
      Object.assign({}, ...classes),
    );

    const pit = [
      ...["mvn", "--batch-mode", "test-compile", "pitest:mutationCoverage"],
      ...[`-Dthreads=${navigator.hardwareConcurrency}`, "-DoutputFormats=CSV"],
    ];
    // redgreen starts Maven in this way too.
    const env = { MAVEN_OPTS: "-XX:TieredStopAtLevel=1" };

    // The first runs fill the caches.
    const { report } = await sample.redgreen(MUTATE);
    await sample.time(pit, { env });
    const [ours, theirs] = await medians(
      3,
      () => sample.redgreen(MUTATE),
      () => sample.time(pit, { env }),
    );

    const ourCount = report.mutation!.mutants
      .filter(({ status }) => status === "killed" || status === "survived").length;
    const tried = await Deno.readTextFile(join(sample.root, "target/pit-reports/mutations.csv"));
    const theirCount = tried.split("\n").filter((row) => /,(KILLED|SURVIVED),/.test(row)).length;
    if (!ourCount || !theirCount) throw new Error("a tool found no Java mutants.");

    yield {
      work: `mutate, Java, per mutant (${ourCount})`,
      against: `PIT ${PIT} (${theirCount})`,
      ours: ours / ourCount,
      theirs: theirs / theirCount,
      asSpeedUp: true,
    };
  },
};
