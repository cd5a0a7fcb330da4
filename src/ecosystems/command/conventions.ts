// What the names of files mean in the languages that only `--cmd` can test.
import type { Conventions } from "../../syntax/conventions.ts";

export const conventions: Conventions = {
  testFiles: [
    /_test\.(exs|dart|zig|lua|sh)$/,
    /_spec\.lua$/,
    /^test_.*\.sh$/,
    /(Tests?|TestCase|[a-z\d]IT)\.(cs|fs|swift)$/,
    /\.bats$/,
  ],
  testFilesAtRoot: [/^tests?\.sh$/],
  testFolders: [/^.+\.(Unit|Integration)?Tests?$/],
  manifests: [/.\.csproj$/],
  lockFiles: [],
  runnerConfigs: [],
  unparsedCode: [/\.((ba|z)?sh|ps1|pl|t|lua|exs|r|jl|cs|fs|swift|dart|zig|tcl)$/i],
  sharedResources: ["/tmp/", "flock"],
  installedFolders: [],
  comments: [
    { extension: /^\.cs$/, grammar: "c-sharp" },
    { extension: /^\.css$/, grammar: "css" },
    { extension: /^\.(ba)?sh$/, grammar: "bash" },
    { extension: /^\.(kts?|scala|swift|dart|groovy|gradle|zig|fs|proto|jsonc|mod)$/, mark: "//" },
    { extension: /^\.(ya?ml|toml|cfg|ini|exs?|pl|r|jl|nim|tf|mk|cmake)$/, mark: "#" },
    { extension: /^\.(sql|lua|hs|elm)$/, mark: "--" },
  ],
  code: [],
};
