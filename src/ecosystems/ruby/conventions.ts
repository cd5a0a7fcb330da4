// What the names of files mean in Ruby.
import type { Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";

export const conventions: Conventions = {
  testFiles: [/_(test|spec)\.rb$/, /^test_.*\.rb$/],
  manifests: [/^(Gemfile|.+\.gemspec)$/],
  lockFiles: [],
  runnerConfigs: [/^\.rspec$/],
  sharedResources: ["TCPServer"],
  installedFolders: [],
  unparsedCode: [/\.rb$/],
  code: [{ extensions: ["rb"] }],
};

export const kinds: FileKinds = new FileKinds([conventions]);
