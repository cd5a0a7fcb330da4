// What the names of files mean in Rust.
import type { Conventions } from "../../syntax/conventions.ts";

export const conventions: Conventions = {
  testFiles: [],
  manifests: [/^Cargo\.toml$/],
  lockFiles: [],
  runnerConfigs: [/^nextest\.toml$/],
  sharedResources: ["::bind(", "temp_dir()"],
  installedFolders: [/^target$/],
  code: [{ extensions: ["rs"], compilesToBinary: true }],
};
