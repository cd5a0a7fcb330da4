// What the names of files mean in Rust.
import type { Conventions } from "../../syntax/conventions.ts";
import { tomlSettings } from "../../syntax/settings.ts";

export const conventions: Conventions = {
  testFiles: [],
  manifests: [/^Cargo\.toml$/],
  packageNameIn: (manifest) => /^\[package\].*?^name\s*=\s*["']([^"']+)/ms.exec(manifest)?.[1],
  lockFiles: [],
  runnerConfigs: [/^nextest\.toml$/],
  sharedResources: ["::bind(", "temp_dir()"],
  installedFolders: [/^target$/],
  sharedSettings: [
    tomlSettings(/^Cargo\.toml$/, {
      tests: /^(test|profile\.test|lib\.(test|doctest|harness)|package\.autotests)(\.|$)/,
      tools: /(^|\.)dev-dependencies\b|^bench$/,
      dependencies: /(^|\.)(build-)?dependencies\.[^.]+(\.version)?$/,
      metadata:
        /^(workspace\.)?package\.(version|description|keywords|categories|authors|license|homepage|repository)\b/,
    }),
  ],
  code: [{ extensions: ["rs"], compilesToBinary: true }],
};
