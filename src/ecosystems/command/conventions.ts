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
  comments: [
    { extension: /^\.(c|cc|cpp|cxx|h|hh|hpp)$/, grammar: "cpp" },
    { extension: /^\.cs$/, grammar: "c-sharp" },
    { extension: /^\.css$/, grammar: "css" },
    { extension: /^\.php$/, grammar: "php" },
    { extension: /^\.rb$/, grammar: "ruby", directive: /^# *frozen_string_literal:/ },
    { extension: /^\.(ba)?sh$/, grammar: "bash" },
    { extension: /^\.(kts?|scala|swift|dart|groovy|gradle|zig|fs|proto|jsonc|mod)$/, mark: "//" },
    { extension: /^\.(ya?ml|toml|cfg|ini|exs?|pl|r|jl|nim|tf|mk|cmake)$/, mark: "#" },
    { extension: /^\.(sql|lua|hs|elm)$/, mark: "--" },
  ],
  code: [{ extensions: ["rb"] }],
};
