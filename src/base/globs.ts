export type PathTest = (path: string) => boolean;

/**
 * Matches paths from the repository root as .gitignore does: a glob without a slash matches at
 * any depth, and one that matches a folder matches all that it holds.
 */
export async function globMatcher(globs: string[]): Promise<PathTest> {
  if (globs.length === 0) return () => false;
  // @ts-types="@types/picomatch"
  const { default: picomatch } = await import("picomatch");
  const patterns = globs.flatMap((glob) => {
    const bare = glob.replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return [anchored, `${anchored}/**`];
  });
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(path);
}
