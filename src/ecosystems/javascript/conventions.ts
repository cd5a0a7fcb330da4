// What the names of files mean in JavaScript and TypeScript.
import type { CodeKind, Conventions } from "../../syntax/conventions.ts";
import { FileKinds } from "../../syntax/file_kinds.ts";
import { packagesClearOfFix } from "./package_builds.ts";
import { denoSettings, packageSettings, viteSettings } from "./settings.ts";

const TYPED: CodeKind = {
  extensions: ["ts", "mts", "cts", "tsx", "vue", "svelte"],
  canBeMadeFrom: (source) => source !== TYPED && source !== SCRIPT,
};

const SCRIPT: CodeKind = {
  extensions: ["js", "mjs", "cjs", "jsx"],
  canBeMadeFrom: () => true,
  isCopyOf: (source) => source === SCRIPT || source === TYPED,
  shadows: (file) => TYPED.extensions.map((extension) => file.replace(/\w+$/, extension)),
};

const ADDON: CodeKind = { extensions: ["node"], isBinary: true, loadedFrom: "Release" };
const WEB_ASSEMBLY: CodeKind = { extensions: ["wasm"], isBinary: true };

export const conventions: Conventions = {
  testFiles: [
    /(^|[._-])test\.[cm]?[jt]sx?$/,
    /\.(spec|e2e-spec|test-d)\.[cm]?[jt]sx?$/,
    /\.cy\.[jt]sx?$/,
  ],
  testFilesAtRoot: [/^(test-.*|.*[-_]spec)\.[cm]?js$/],
  testFolders: [/^cypress$/i],
  manifests: [/^(package\.json|pnpm-workspace\.yaml|deno\.jsonc?)$/],
  packageNameIn: (manifest) =>
    /"name"\s*:\s*"([^"]+)"/.exec(manifest.replace(/:\s*\{[^{}]*\}/g, ""))?.[1],
  lockFiles: [/^((package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|bun\.lockb)$/],
  runnerConfigs: [
    /^(jest|vitest)[.-](.+\.)?(config|setup|workspace|preset)\..+$/,
    /^(ava|playwright|cypress|karma)\.conf(ig)?\..+$/,
    /^(setupTests\..+|tsconfig\.(test|spec|jest|vitest)\.json|\.mocharc\..+|jasmine\.json)$/,
  ],
  sharedResources: ["listen(", "tmpdir()", "homedir()"],
  installedFolders: [/^(node_modules|bower_components)$/],
  localSettings: [/\.config\.\w+$/],
  sharedSettings: [packageSettings, denoSettings, viteSettings],
  setUpKeys: [
    ...["setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "snapshotSerializers"],
    ...["testEnvironment", "environment", "transform", "resolver", "require", "--import", "--file"],
  ],
  code: [SCRIPT, TYPED, ADDON, WEB_ASSEMBLY],
  packageBuilds: { manifest: "package.json", output: SCRIPT, clearOfFix: packagesClearOfFix },
};

export const kinds: FileKinds = new FileKinds([conventions]);
