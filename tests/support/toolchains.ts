// Tests that need a toolchain are skipped by name without it, or fail where CI demands it.
import { join } from "@std/path";
import { pythonIn, TOOLS, works } from "../../scripts/tools.ts";

/** An interpreter that has the pinned pytest. */
export const PYTHON = pythonIn("python");
/** Holds the pinned JavaScript runners. */
export const NODE_MODULES = join(TOOLS, "node", "node_modules");
/** Jasmine, AVA, Bun and Playwright, apart so that the other tests need not borrow them. */
export const MORE_RUNNERS = join(TOOLS, "more-runners", "node_modules");

export interface Toolchain {
  /** A command that succeeds where it is installed. */
  probe: string[];
  hint: string;
}

const TOOLCHAINS = {
  python: { probe: [PYTHON, "--version"], hint: "install Python 3.10 or later, with venv" },
  node: { probe: ["node", "--version"], hint: "install Node.js 20 or later" },
  go: { probe: ["go", "version"], hint: "install Go" },
  rust: { probe: ["cargo", "--version"], hint: "install Rust" },
  maven: { probe: ["mvn", "--version"], hint: "install Java and Maven" },
  gradle: { probe: ["gradle", "--version"], hint: "install Java and Gradle" },
  rspec: { probe: ["rspec", "--version"], hint: "install RSpec" },
  bundler: { probe: ["bundle", "--version"], hint: "install Bundler" },
  phpunit: { probe: ["phpunit", "--version"], hint: "install PHPUnit" },
  composer: { probe: ["composer", "--version", "--no-interaction"], hint: "install Composer" },
  cmake: {
    probe: ["ctest", "--version"],
    hint: "install CMake, a C++ compiler, GoogleTest and Catch2",
  },
  sh: { probe: ["/bin/sh", "-c", "true"], hint: "needs a POSIX shell" },
} satisfies Record<string, Toolchain>;

export type Need = keyof typeof TOOLCHAINS | Toolchain;

const found = new Map<Toolchain, boolean>();

/** Like `Deno.test`, for tests that need these toolchains. */
export function testWith(...needs: Need[]) {
  const toolchains = needs.map((need) => typeof need === "string" ? TOOLCHAINS[need] : need);
  const missing = toolchains.find((toolchain) => {
    if (!found.has(toolchain)) found.set(toolchain, works(toolchain.probe));
    return !found.get(toolchain);
  });
  return (
    name: string,
    fn: (context: Deno.TestContext) => void | Promise<void>,
    permissions: Deno.PermissionOptions = "inherit",
  ): void => {
    if (!missing) return Deno.test({ name, fn, permissions });
    Deno.test({
      name: `${name} (${missing.hint})`,
      ignore: !Deno.env.get("REDGREEN_REQUIRE_TOOLCHAINS"),
      fn: () => Promise.reject(new Error(`A toolchain is missing: ${missing.hint}.`)),
    });
  };
}
