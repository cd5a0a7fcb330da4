// What a project's manifests say about its tests.
import type { Files } from "../../git/tree.ts";

export type Json = Record<string, unknown>;

/** Empty for a file that is missing or broken: the runner will have more to say about that. */
export async function readJson(files: Files, path: string): Promise<Json> {
  const text = (await files.text(path) ?? "{}").replace(/^\uFEFF/, "");
  try {
    return objectIn(JSON.parse(text));
  } catch {
    return objectIn((await import("jsonc-parser")).parse(text));
  }
}

export function objectIn(value: unknown): Json {
  return typeof value === "object" && value !== null ? value as Json : {};
}

export function dependsOn(manifest: Json, name: string): boolean {
  return ["devDependencies", "dependencies"].some((kind) => name in objectIn(manifest[kind]));
}
