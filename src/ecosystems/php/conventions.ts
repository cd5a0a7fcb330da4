// What the names of files mean in PHP.
import type { Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";

export const CONFIGS: string[] = ["phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist"];

export const conventions: Conventions = {
  testFiles: [/(Tests?|TestCase|[a-z\d]IT)\.php$/],
  testFolders: [/^Tests$/],
  manifests: [/^composer\.json$/],
  lockFiles: [],
  runnerConfigs: [/^phpunit(\.dist)?\.xml(\.dist)?$/],
  sharedResources: ["stream_socket_server("],
  installedFolders: [],
  unparsedCode: [/\.php$/],
  code: [{ extensions: ["php"] }],
};

export const kinds: FileKinds = new FileKinds([conventions]);
