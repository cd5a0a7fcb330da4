import { assertEquals } from "@std/assert";
import { isProse } from "../../src/syntax/file_kinds.ts";
import { ECOSYSTEMS } from "../../src/ecosystems/all.ts";

Deno.test("test files and folders are known by each ecosystem's habits", () => {
  const tests = `test_a.py a_test.py pkg/conftest.py app/tests.py a_test.go a.test.tsx a.spec.js
    a_test.ts test.js src/FooTest.java FooIT.java a_spec.rb Foo.Tests/A.cs test/a.js tests/data.json
    src/__tests__/a.js spec/a.rb pkg/testdata/in.txt fixtures/a.json __snapshots__/a.snap
    src/__mocks__/fs.js _test/extra.txt testutils/build.py internal/testutil/a.go
    src/test-utils.ts e2e/helpers.ts store_mock.go test.py test-calc.js`.split(/\s+/);
  assertEquals(tests.filter((path) => !ECOSYSTEMS.kinds.isTestPath(path)), []);
});

Deno.test("the word test inside a name is no sign", () => {
  const sources = `latest.py contest/a.py src/_pytest/main.py attest.go Contest.java protest.js
    testing_tools.py numpy/testing/a.py werkzeug/test.py openapi.spec.json AUDIT.java`.split(/\s+/);
  assertEquals(sources.filter((path) => ECOSYSTEMS.kinds.isTestPath(path)), []);
});

Deno.test("prose is documentation, not any text file", () => {
  const paths = [
    "README.md",
    "CHANGES",
    "docs/a.txt",
    "requirements.txt",
    "words.txt",
    "history.py",
  ];
  assertEquals(paths.filter(isProse), paths.slice(0, 3));
});
