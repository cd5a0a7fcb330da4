// What the names of files mean in C and C++.
import type { Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";

export const conventions: Conventions = {
  testFiles: [
    /_test\.c$/,
    /([-_](unit)?test|[a-z\d]Test)s?\.(cc|cpp|cxx)$/,
    /^test_.*\.(c|cc|cpp|cxx)$/,
  ],
  manifests: [/^CMakeLists\.txt$/, /.\.cmake$/],
  lockFiles: [],
  runnerConfigs: [],
  sharedResources: [],
  installedFolders: [/^(cmake-build-.*|CMakeFiles|_deps)$/],
  // Not a `CodeKind`: no workspace is to get such a file that a build left in the checkout.
  unparsedCode: [/\.(c|cc|cpp|cxx|h|hh|hpp|hxx)$/],
  code: [],
};

export const kinds: FileKinds = new FileKinds([conventions]);
