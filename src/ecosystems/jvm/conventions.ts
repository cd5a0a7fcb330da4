// What the names of files mean in the JVM's languages.
import type { Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";
import { gradleSettings } from "./settings/gradle_settings.ts";
import { pomSettings } from "./settings/pom_settings.ts";

export const conventions: Conventions = {
  testFiles: [/(Tests?|TestCase|[a-z\d]IT)\.(java|kt|scala|groovy)$/, /Spec\.(scala|groovy)$/],
  testFolders: [/^androidTest$/i],
  manifests: [/^(pom\.xml|(build|settings)\.gradle(\.kts)?|libs\.versions\.toml)$/],
  packageNameIn: (manifest, folder) =>
    /<artifactId>\s*([^\s<]+)/.exec(manifest.replace(/<parent>.*?<\/parent>/s, ""))?.[1] ??
      folder.split("/").at(-1),
  lockFiles: [/.\.lockfile$/],
  runnerConfigs: [/^(junit-platform\.properties|testng\.xml)$/],
  unparsedCode: [/\.(kt|scala)$/i],
  sharedResources: [],
  installedFolders: [/^target$/],
  code: [{ extensions: ["java", "kt"] }],
  sharedSettings: [pomSettings, gradleSettings],
};

export const kinds: FileKinds = new FileKinds([conventions]);
