import { assertEquals } from "@std/assert";
import { finish, Project, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({ runner: "phpunit", needs: ["phpunit"] });

testWith("phpunit", "composer")("Composer's autoloader loads the workspace's code", async () => {
  const base = (more: string) =>
    `<?php namespace Tests;
abstract class ShopCase extends \\PHPUnit\\Framework\\TestCase { ${more} }`;
  await using project = await Project.create({
    ".gitignore": "vendor/\ncomposer.lock\n",
    "composer.json": JSON.stringify({
      repositories: [{ type: "path", url: "tax" }, { "packagist.org": false }],
      require: { "shop/tax": "1.0" },
      autoload: { "psr-4": { "Shop\\": "src", "Tests\\": "tests" } },
    }),
    "phpunit.xml.dist": '<phpunit bootstrap="vendor/autoload.php" stopOnFailure="true" />',
    "tax/composer.json":
      '{ "name": "shop/tax", "version": "1.0", "autoload": { "classmap": ["."] } }',
    "tax/Tax.php": "<?php class Tax { const RATE = 0; }",
    "src/Shop.php": "<?php namespace Shop; class Shop { const FIXED = false; }",
    "tests/ShopCase.php": base(""),
    "tests/HeirTest.php":
      "<?php namespace Tests; class HeirTest extends ShopCase { function testOld() { $this->assertTrue(true); } }",
  }, {
    "tax/Tax.php": "<?php class Tax { const RATE = 7; }",
    "src/Shop.php": "<?php namespace Shop; class Shop { const FIXED = true; const MOST = 9; }",
    "src/Till.php": "<?php namespace Shop; interface Till {}",
    "tests/ShopCase.php": base(
      "function testInherited() { $this->assertTrue(\\Shop\\Shop::FIXED); }",
    ),
    "tests/ShopTest.php": `<?php namespace Tests;
use Shop\\{Shop, Till};
class FakeTill implements Till {}
class ShopTest extends \\PHPUnit\\Framework\\TestCase {
  function testOwn() { $this->assertTrue(Shop::FIXED); }
  /** @test */
  function pathPackage() { $this->assertSame(7, \\Tax::RATE); }
  function testFake() { $this->assertNotNull(new FakeTill()); }
  function testMock() { $this->assertNotNull($this->createMock(Till::class)); }
  function testRisky() {}
  /** @dataProvider limits */
  function testProvided($limit) { $this->assertSame(9, $limit); }
  static function limits() { yield "most" => [Shop::MOST]; yield "nine" => [9]; }
}`,
  });
  const install = ["composer", "install", "--optimize-autoloader", "--no-interaction"];
  assertEquals((await finish(project.spawn(install))).code, 0);
  // Too many files to be copied.
  await project.write(
    Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`vendor/a/b/${index}`, ""])),
  );
  const before = await snapshotOf(project.root);
  assertEquals(verdicts(await project.check()), {
    "HeirTest::testInherited": "caught/assertion",
    "HeirTest::testOld": "not-caught",
    "ShopTest::testOwn": "caught/assertion",
    "ShopTest::pathPackage": "caught/assertion",
    "ShopTest::testFake": "needs-build",
    "ShopTest::testMock": "needs-build",
    "ShopTest::testRisky": "not-caught",
    "ShopTest::testProvided": "needs-build",
  });
  assertEquals(await snapshotOf(project.root), before);
});
