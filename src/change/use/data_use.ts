// Tells a test's input from the product's data, by who names it.
import { stemOf } from "../../base/paths.ts";
import type { Change, ChangedFile } from "../change.ts";
import type { Mentions } from "./mentions.ts";
import { doubtful, isMarkedForTests, support, type Use } from "./use.ts";

const TOOL_SETTINGS =
  /(^|\/)(\.|(Docker|Make|Jenkins|just)file|(docker-)?compose\.|(codecov|renovate|mkdocs|ruff|mypy|biome|azure-pipelines)\.)/;

export async function useOfData(
  change: Change,
  mentions: Mentions,
  file: ChangedFile,
): Promise<Use> {
  const { path, status } = file;
  if (await mentions.isSetUpFile(path)) return support("the runner's settings name it");
  const [inTests, inProduct] = [
    await readerOf(mentions, path),
    await mentions.ofName(path, "product"),
  ];
  if (isMarkedForTests(path)) {
    return inProduct
      ? doubtful(`it is named for tests, but ${inProduct} names it`)
      : support("it is named for tests, and no code names it");
  }
  if (inProduct) return { why: `${inProduct} names it` };
  const inFolder = await mentions.ofFolder(path, "product");
  if (inFolder) {
    const isCodes = change.kinds.isCode(inFolder);
    if (inTests && status === "added") {
      return doubtful(`both ${inTests} and ${inFolder} may read it`, "fix");
    }
    if (isCodes || !inTests) return { why: `${inFolder} names its folder` };
  }
  const isAmongCode = mentions.isAmongCode(path);
  if (inTests && status !== "added" && !path.includes("/") && !await namesCode(change, inTests)) {
    return { why: `${inTests} tests it, and no code` };
  }
  if (inTests) {
    // A framework finds its templates and schemas without being told their names.
    const mayBeProducts = inFolder || (isAmongCode && status !== "added");
    return mayBeProducts
      ? doubtful(`only ${inTests} names it`, "fix")
      : support(`only tests read it, such as ${inTests}`);
  }
  if (TOOL_SETTINGS.test(path)) return doubtful("it configures a tool", "inert");
  if (!isAmongCode || !path.includes("/")) return doubtful("no code names it", "fix");
  return status === "added"
    ? doubtful("no code names it", "fix")
    : { why: "it lies among the code" };
}

/** Prose is no fix, but it is reverted, and so must not be a test's input. */
export async function useOfProse(
  mentions: Mentions,
  { path, status }: ChangedFile,
): Promise<Use | undefined> {
  if (!path.includes("/") && status !== "added") return undefined;
  const reader = await mentions.ofName(path, "tests") ??
    (status === "added" ? await mentions.ofFolder(path, "tests") : undefined);
  return reader ? support(`only tests read it, such as ${reader}`) : undefined;
}

async function namesCode({ head, kinds }: Change, test: string): Promise<boolean> {
  const words = new Set((await head.text(test) ?? "").split(/[^\w-]+/));
  return !!kinds.codeKindOf(test)?.isAlwaysLoaded ||
    head.paths.some((path) =>
      words.has(stemOf(path)) && kinds.isCode(path) && !kinds.isTestPath(path)
    );
}

async function readerOf(mentions: Mentions, path: string): Promise<string | undefined> {
  return await mentions.ofName(path, "tests") ?? await mentions.ofFolder(path, "tests") ??
    await mentions.ofStem(path);
}
