// What is installed where an audit runs, and how that differs from what a commit asks for.
import { join, resolve } from "@std/path";
import { RedgreenError } from "../../base/errors.ts";
import { followed } from "../../base/folders.ts";
import { folderOf, isUnder } from "../../base/paths.ts";
import { runProcess } from "../../base/process.ts";
import { diffTrees } from "../../git/diff.ts";
import { inheritedEnvironment } from "../../git/git.ts";
import type { Store } from "../../git/store.ts";
import type { Tree } from "../../git/tree.ts";
import type { Report } from "../../model/report.ts";
import type { Task } from "../task.ts";

/** Changes whenever a tool or an installed package does. */
export async function toolsOf(
  { ecosystems, repository, options }: Task,
  head: Tree,
  signal: AbortSignal,
): Promise<unknown> {
  const checkout = repository.root;
  const marks = (await ecosystems.withAuditSupport(head)).map(({ auditSupport }) =>
    auditSupport.toolMarks({ checkout, head, options })
  );
  const answerTo = async (argv: string[]): Promise<string | undefined> => {
    const supervision = { env: inheritedEnvironment(), timeoutMs: 60_000, signal };
    try {
      return (await runProcess({ argv, cwd: checkout }, supervision)).stdout;
    } catch (error) {
      // A tool that is not installed is a state too.
      if (!(error instanceof RedgreenError)) throw error;
    }
  };
  return [
    repository.gitVersion,
    Temporal.Now.timeZoneId(),
    options.python,
    options.out && resolve(options.out),
    await Promise.all(marks.flatMap(({ commands }) => commands).map(answerTo)),
    marks.flatMap(({ paths }) => paths).map((path) => followed(join(checkout, path))?.mtime),
  ];
}

/** The files in which a commit asks for other packages than the checkout does. */
export async function otherDependencies(
  { ecosystems, options }: Task,
  store: Store,
  checkout: Tree,
  { change, tests }: Report,
): Promise<string[]> {
  if (options.setup || tests.length === 0) return [];
  const installed = (await ecosystems.withAuditSupport(checkout)).filter(({ auditSupport }) =>
    auditSupport.usesInstalled
  );
  const differing: string[] = [];
  for (const { path, head, base } of await diffTrees(store, checkout.id, change!.tree)) {
    // Those of the docs, or of another package, say nothing of these tests.
    const isTheirs = tests.some(({ file }) => isUnder(folderOf(path), file));
    if (!head || !isTheirs || !installed.some(({ kinds }) => kinds.isManifest(path))) continue;
    const [own, theirs] = await Promise.all(
      [head, base].map(async (entry) =>
        entry ? new TextDecoder().decode(await store.read(entry.id)) : ""
      ),
    );
    const compared = await ecosystems.kinds.sharedSettingsOf(path)?.compare(theirs!, own!, path);
    if (!compared || compared.purposes.has("dependencies")) differing.push(path);
  }
  return differing;
}
