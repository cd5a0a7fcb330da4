// What the names of files mean in Go.
import type { Conventions } from "../../syntax/conventions.ts";

export const conventions: Conventions = {
  testFiles: [/_test\.go$/],
  mockFiles: [/^mock_.+\.go$|_mock\.go$/i],
  manifests: [/^go\.(mod|work)$/],
  packageNameIn: (manifest) => /^module\s+"?([^\s"]+)/m.exec(manifest)?.[1],
  lockFiles: [/^go(\.work)?\.sum$/],
  runnerConfigs: [],
  sharedResources: ["Listen(", "ListenAndServe", "os.TempDir("],
  installedFolders: [],
  code: [{ extensions: ["go"], compilesToBinary: true, isAlwaysLoaded: true }],
};
