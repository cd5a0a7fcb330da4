// syrupy's snapshots: `__snapshots__/test_a.ambr` holds one block for each assertion of `test_a.py`.
import type { Snapshots } from "../../../syntax/language.ts";

export const snapshots: Snapshots = {
  testFileOf(path, files) {
    const testFile = path.replace(/__snapshots__\/([^/]+)\.ambr$/, "$1.py");
    return testFile !== path && files.has(testFile) ? testFile : undefined;
  },

  entries(text) {
    const blocks = text.replaceAll("\r\n", "\n").split(/^# name: /m).slice(1);
    return Promise.resolve(
      new Map(blocks.map((block) => {
        const [key = "", ...lines] = block.split("\n");
        return [key, lines.join("\n").replace(/^# ---\s*$/m, "").trimEnd()];
      })),
    );
  },

  belongsTo: (key, test) => key.replace(/(\[.*|\.\d+)$/s, "") === test.name.replaceAll("::", "."),
};
