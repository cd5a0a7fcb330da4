// The `.snap` files of jest, vitest and Deno, and the `.snapshot` files of node:test.
import { fileNameOf, folderOf, inFolder } from "../../../base/paths.ts";
import type { Snapshots } from "../../../syntax/language.ts";
import { descendants, field, parse } from "../../../syntax/tree.ts";
import { textOf } from "./literals.ts";
import { escape, JOINT } from "./titles.ts";

export const snapshots: Snapshots = {
  testFileOf(path, files) {
    const name = /^(.+\.[cm]?[jt]sx?)\.snap(shot)?$/.exec(fileNameOf(path))?.[1];
    const folder = folderOf(path);
    return name && [folder, folderOf(folder)].map((each) => inFolder(each, name))
      .find((candidate) => files.has(candidate));
  },

  async entries(text) {
    const root = await parse("javascript", text);
    const entries = new Map<string, string>();
    for (const assignment of descendants(root, "assignment_expression")) {
      const key = field(field(assignment, "left"), "index");
      if (key) entries.set(textOf(key), textOf(field(assignment, "right")!));
    }
    return entries;
  },

  /** A key is the test's titles, perhaps a hint or a step, and a count. */
  belongsTo(key, { name, pattern }) {
    const titles = (pattern?.slice(1, -1) ?? escape(name)).replaceAll(JOINT, "(?: > | )");
    return new RegExp(`^${titles}(?:(?::| >) .*)? \\d+$`, "s").test(key);
  },
};
