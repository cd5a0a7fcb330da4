// Finds the XML files that a run wrote, and no others.
import { isAbsolute, join, resolve } from "@std/path";
import { ifMissing } from "../../base/errors.ts";

/** The files that a glob matches, each with a stamp that any write changes. */
export async function reportsMatching(root: string, glob: string): Promise<Map<string, string>> {
  // @ts-types="@types/picomatch"
  const { default: picomatch } = await import("picomatch");
  const pattern = Deno.build.os === "windows" ? glob.replaceAll("\\", "/") : glob;
  // As in .gitignore, a pattern without a slash matches at any depth.
  const { base, glob: rest } = picomatch.scan(pattern.includes("/") ? pattern : `**/${pattern}`);
  const start = resolve(root, base);
  const matches = picomatch(rest ? [rest, `${rest}/**/*.xml`] : "**/*.xml", { dot: true });
  const depth = !rest || !isAbsolute(base) || rest.includes("**")
    ? Infinity
    : rest.split("/").length;

  const found = new Map<string, string>();
  const note = async (path: string): Promise<void> => {
    const info = await Deno.stat(path).catch(ifMissing);
    if (info?.isFile) found.set(path, [info.mtime?.getTime(), info.size, info.ino].join());
  };
  const search = async (parts: string[]): Promise<void> => {
    const entries = await Array.fromAsync(Deno.readDir(join(start, ...parts))).catch(ifMissing);
    for (const { name, isDirectory } of entries ?? []) {
      const inner = [...parts, name];
      if (!isDirectory && matches(inner.join("/"))) await note(join(start, ...inner));
      if (isDirectory && inner.length < depth && !SKIPPED.has(name)) await search(inner);
    }
  };
  if (!rest) await note(start);
  await search([]);
  return found;
}

const SKIPPED = new Set([".git", "node_modules"]);

/** What is new or rewritten, in the order of the names. */
export function writtenSince(before: Map<string, string>, after: Map<string, string>): string[] {
  return [...after].filter(([path, stamp]) => before.get(path) !== stamp).map(([path]) => path)
    .toSorted();
}
