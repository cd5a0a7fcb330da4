// The two forms that redgreen ships in: a compiled binary, or a bundle with Deno and a launcher.
import { copy } from "@std/fs/copy";
import { exists } from "@std/fs/exists";
import { dirname, fromFileUrl, join } from "@std/path";
import manifest from "../../deno.json" with { type: "json" };
import { ROOT } from "../tools.ts";
import posixLauncher from "./launcher.sh" with { type: "text" };
import windowsLauncher from "./launcher.cmd" with { type: "text" };

export const DIST: string = join(ROOT, "dist");

/** Its grammars are files beside its code, so it stays out of the bundle. */
const TREE_SITTER = "@vscode/tree-sitter-wasm";

export function binaryName(target: string): string {
  return target.includes("windows") ? "redgreen.exe" : "redgreen";
}

export function fail(message: string): never {
  console.error(message);
  Deno.exit(1);
}

/** Returns Deno's complaint, if it fails: it downloads a runtime, which may be out of reach. */
export function compile(output: string, target: string): Promise<string | undefined> {
  // Deno opens a UNC path only with every permission.
  const permissions = target.includes("windows")
    ? ["--allow-all"]
    : ["--allow-run", "--allow-read", "--allow-write", "--allow-env"];
  const flags = ["--no-check", "--exclude-unused-npm", "--target", target, "--output", output];
  return complaintOfDeno("compile", ...permissions, ...flags, "main.ts");
}

/** Fills `folder` with the program, its grammars and its own settings for Deno. */
export async function bundle(folder: string): Promise<void> {
  const output = join(folder, "redgreen.js");
  const said = await complaintOfDeno("bundle", "--external", TREE_SITTER, "-o", output, "main.ts");
  if (said) fail(`Cannot bundle redgreen:\n${said}`);
  const installed = join(folder, "node_modules", TREE_SITTER);
  await Deno.mkdir(dirname(installed), { recursive: true });
  await copy(fromFileUrl(new URL("..", import.meta.resolve(TREE_SITTER))), installed);
  const imports = { [TREE_SITTER]: manifest.imports[TREE_SITTER] };
  const config = { imports, nodeModulesDir: "manual", lock: false };
  await Deno.writeTextFile(join(folder, "deno.json"), JSON.stringify(config));
}

/** Lays out `bin/`, and for the bundle `lib/redgreen/`, as they are to be installed. */
export async function stage(folder: string): Promise<"binary" | "bundle"> {
  const { target, os } = Deno.build;
  const bin = join(folder, "bin");
  await Deno.mkdir(bin, { recursive: true });
  if (Deno.env.get("NO_JSR") !== "1") {
    if (!await compile(join(bin, binaryName(target)), target)) return "binary";
    console.error(
      "Deno cannot compile here (`deno task compile` says why), so this is the bundle with a launcher.",
    );
    await Deno.remove(bin, { recursive: true });
    await Deno.mkdir(bin);
  }
  const lib = join(folder, "lib", "redgreen");
  await bundle(lib);
  // This Deno may be in a cache of npx, or be upgraded one day.
  await Deno.copyFile(Deno.execPath(), join(lib, os === "windows" ? "deno.exe" : "deno"));
  if (os === "windows") await Deno.writeTextFile(join(bin, "redgreen.cmd"), windowsLauncher);
  else await Deno.writeTextFile(join(bin, "redgreen"), posixLauncher, { mode: 0o755 });
  return "bundle";
}

export async function refuseStandIns(): Promise<void> {
  if (!await exists(join(ROOT, ".links"))) return;
  fail("Cannot build a release with the stand-ins for @std: remove .links/ where JSR answers.");
}

async function complaintOfDeno(...args: string[]): Promise<string | undefined> {
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  if (code !== 0) return new TextDecoder().decode(stderr).trim() || `Deno exited with ${code}.`;
}
