// Finds the git-ignored files whose absence from a workspace could explain a failure.
import { globMatcher } from "../base/globs.ts";
import { fileNameOf, folderOf, isUnder } from "../base/paths.ts";
import { BuiltFiles } from "./built_files.ts";
import { ignoredEntries } from "./ignored_files.ts";
import type { WorkspaceSource } from "./source.ts";

const SETTINGS =
  /^\.(flask)?env($|[.-])|\.env$|^(.+[._-])?(local|secrets?|settings|config|credentials)([._-].+)?\.(json|ya?ml|toml|ini|cfg|properties)$/;
const SAMPLE = /example|sample|template/;

export interface Absent {
  /** What the failure's own words name. */
  named: string[];
  /** Settings, by their names, in and around the projects. */
  settings: string[];
}

export async function absentFiles(
  { repository, change, options }: Pick<WorkspaceSource, "repository" | "change" | "options">,
  projects: string[],
  failure: string,
): Promise<Absent> {
  const built = new BuiltFiles(change);
  const isCopied = await globMatcher(options.copy);
  const absent = (await ignoredEntries(repository)).filter((entry) =>
    !isCopied(entry) && !(entry.endsWith("/") && change.kinds.isInstalledFolder(entry.slice(0, -1)))
  );
  const words = failure.split(/[\s'"`:,()]+/).map((word) => `/${word.replace(/\.$/, "")}`);
  const isNamed = (entry: string): boolean =>
    words.some((word) =>
      entry.endsWith("/") ? word.includes(`/${entry}`) : word.endsWith(`/${fileNameOf(entry)}`)
    );
  const isNear = (entry: string): boolean =>
    projects.some((project) => isUnder(project, entry) || isUnder(folderOf(entry), project));
  return {
    // A build is no file to copy: it could hold the fix.
    named: absent.filter(isNamed).filter((entry) =>
      !built.isBuildFolder(entry) && !built.isCode(entry)
    ),
    settings: absent.filter((entry) =>
      SETTINGS.test(fileNameOf(entry)) && !SAMPLE.test(entry) && !/^\.\w+\//.test(entry) &&
      isNear(entry)
    ),
  };
}
