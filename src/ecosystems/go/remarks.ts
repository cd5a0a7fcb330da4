// Go prints `t.Log` and `t.Error` alike. The source tells which of a test's messages failed it.
import { join } from "@std/path";
import { ifMissing } from "../../base/errors.ts";
import { descendants, field, lineOf, parse } from "../../syntax/tree.ts";
import type { IsRemark } from "./results.ts";
import { LOCATION, type TestLog } from "./test_log.ts";

/** `folder` is the package's, on disk. Only files that a choice depends on are read. */
export async function remarksIn(folder: string, log: TestLog): Promise<IsRemark> {
  const files = [...log.tests.values()].filter(({ messages }) => messages.length > 1)
    .flatMap(({ messages }) => messages.flatMap((message) => LOCATION.exec(message)?.[1] ?? []));
  const remarks = new Set<string>();
  for (const file of new Set(files.filter((name) => /^[^\\/]+_test\.go$/.test(name)))) {
    const root = await parse(
      "go",
      await Deno.readTextFile(join(folder, file)).catch(ifMissing) ?? "",
    );
    for (const call of descendants(root, "call_expression")) {
      const method = field(field(call, "function"), "field");
      if (method && /^Logf?$/.test(method.text)) remarks.add(`${file}:${lineOf(method)}`);
    }
  }
  return (file, line) => remarks.has(`${file}:${line}`);
}
