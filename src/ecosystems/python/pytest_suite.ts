// The files that pytest would run if it were given none.
import type { Files } from "../../git/tree.ts";
import { configFor, namingFor } from "./pytest_config.ts";

export async function pytestSuite(
  source: string,
  testFiles: string[],
  files: Files,
): Promise<string[]> {
  const namings = await Promise.all(testFiles.map((file) => namingFor(file, files)));
  const named = testFiles.filter((_, index) => namings[index]!.isTestFile);
  // A project with none must name its files on the command line.
  const suite = named.length > 0 ? named : testFiles;
  return await runsDoctestsOf(source, files) ? [...suite, source] : suite;
}

async function runsDoctestsOf(source: string, files: Files): Promise<boolean> {
  const text = await files.text(source) ?? "";
  // In a file that it is given, pytest would also call a function such as `test_connection`.
  if (!text.includes(">>> ") || text.includes("def test")) return false;
  return /^[^#\n]*--doctest-modules\b/m.test((await configFor(source, files))?.text ?? "");
}
