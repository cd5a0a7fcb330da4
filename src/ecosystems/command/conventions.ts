// What the names of files mean in the languages that only `--cmd` can test.
import type { Conventions } from "../../syntax/conventions.ts";

export const conventions: Conventions = {
  testFiles: [
    /_test\.(exs|dart|c|cc|cpp|zig|rb|lua|sh)$/,
    /_spec\.(rb|lua)$/,
    /^test_.*\.(rb|c|cc|cpp|sh)$/,
    /(Tests?|TestCase|[a-z\d]IT)\.(cs|fs|php|swift)$/,
    /\.bats$/,
  ],
  testFilesAtRoot: [/^tests?\.sh$/],
  testFolders: [/^.+\.(Unit|Integration)?Tests?$/],
  manifests: [/^(Gemfile|composer\.json|.+\.(gemspec|csproj))$/],
  lockFiles: [],
  runnerConfigs: [/^(\.rspec|phpunit\.xml(\.dist)?)$/],
  unparsedCode: [/\.((ba|z)?sh|ps1|rb|php|pl|t|lua|exs|r|jl|c|cc|cpp|cs|fs|swift|dart|zig|tcl)$/i],
  sharedResources: ["/tmp/", "flock"],
  installedFolders: [],
  code: [{ extensions: ["rb"] }],
};
