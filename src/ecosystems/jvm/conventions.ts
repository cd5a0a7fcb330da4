// What the names of files mean in the JVM's languages.
import type { Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";

export const conventions: Conventions = {
  testFiles: [/(Tests?|TestCase|[a-z\d]IT)\.(java|kt|scala|groovy)$/, /Spec\.(scala|groovy)$/],
  testFolders: [/^androidTest$/i],
  manifests: [/^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/],
  lockFiles: [/.\.lockfile$/],
  runnerConfigs: [],
  unparsedCode: [/\.(kt|scala)$/i],
  sharedResources: [],
  installedFolders: [/^target$/],
  code: [{ extensions: ["java", "kt"] }],
};

export const kinds: FileKinds = new FileKinds([conventions]);
