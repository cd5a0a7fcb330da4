// The two ways to have a vitest worker run another file, as if it had been given that from the start.
import { resolve } from "node:path";

/** @import { TestRunner, Vi, WorkerGlobal } from "./vitest_types.ts" */

/**
 * @typedef {object} Rerun
 * @property {() => string[]} externals The modules that vitest left to Node.
 * @property {(runner: TestRunner, file: string, changed: string[]) => unknown} run
 */

const worker = /** @type {WorkerGlobal} */ (globalThis);
const state = worker.__vitest_worker__;

/**
 * From version 4, vitest goes on with whatever is added to its list of files.
 * @type {Rerun}
 */
export const throughList = {
  externals: () =>
    [...state.evaluatedModules.idToModuleMap.values()]
      .flatMap(({ meta }) => meta?.type !== "builtin" && meta?.externalize || []),

  run(_runner, filepath, changed) {
    // Every module is evaluated anew, but from the code that was fetched before.
    for (const node of state.evaluatedModules.idToModuleMap.values()) {
      const isChanged = node.file && changed.includes(resolve(node.file));
      const isMock = node.meta && "mockedModule" in node.meta;
      if (isChanged || isMock) state.evaluatedModules.invalidateModule(node);
    }
    state.ctx.files.push({ filepath });
  },
};

/**
 * Before that, we do between two files what vitest does.
 * @type {(startTests: (files: string[], runner: TestRunner) => unknown, vi: Vi) => Rerun}
 */
export function throughStart(startTests, vi) {
  return {
    externals: () =>
      [...state.moduleCache].filter(([id, { code }]) => !code && /^(\/|\w:)/.test(id))
        .map(([id]) => id),

    async run(runner, filepath) {
      vi.resetConfig();
      vi.restoreAllMocks();
      worker.__vitest_mocker__.reset?.();
      state.mockMap?.clear();
      for (const id of state.moduleCache.keys()) {
        if (!/\/(@vitest\/|vitest\/|vite-node\/)(.*\/)?dist\//.test(id)) {
          state.moduleCache.delete(id);
        }
      }
      state.filepath = filepath;
      await startTests([filepath], runner);
    },
  };
}
