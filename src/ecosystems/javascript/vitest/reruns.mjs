// The ways to have a vitest worker run another file, as if it had been given that from the start.
import { resolve } from "node:path";

/** @import { TestRunner, Vi, WorkerGlobal } from "./vitest_types.ts" */

/** @typedef {(files: string[], runner: TestRunner) => unknown} StartTests */

/**
 * @typedef {object} Rerun
 * @property {() => string[]} externals The modules that vitest left to Node.
 * @property {(runner: TestRunner, file: string, changed: string[]) => unknown} run
 */

const worker = /** @type {WorkerGlobal} */ (globalThis);
const state = worker.__vitest_worker__;

/**
 * From version 4.0.7, vitest goes on with whatever is added to its list of files.
 * @type {Rerun}
 */
export const throughList = {
  externals: () =>
    [...state.evaluatedModules.idToModuleMap.values()]
      .flatMap(({ meta }) => meta?.type !== "builtin" && meta?.externalize || []),

  run(_runner, filepath, changed) {
    invalidate(changed);
    state.ctx.files.push({ filepath });
  },
};

/**
 * Every module is evaluated anew, but the others from the code that was fetched before.
 * @type {(changed: string[]) => void}
 */
function invalidate(changed) {
  for (const node of state.evaluatedModules.idToModuleMap.values()) {
    const isChanged = node.file && changed.includes(resolve(node.file));
    const isMock = node.meta && "mockedModule" in node.meta;
    if (isChanged || isMock) state.evaluatedModules.invalidateModule(node);
  }
}

/**
 * Versions 4.0.0 to 4.0.6 work from a copy of that list, so we do between two files what they do.
 * @type {(startTests: StartTests, vi: Vi) => Rerun}
 */
export function throughReset(startTests, vi) {
  return {
    externals: throughList.externals,

    async run(runner, filepath, changed) {
      vi.resetConfig();
      vi.restoreAllMocks();
      worker.__vitest_mocker__.reset?.();
      invalidate(changed);
      for (const [id, node] of state.evaluatedModules.idToModuleMap) {
        if (id.startsWith("mock:")) state.evaluatedModules.invalidateModule(node);
      }
      vi.resetModules();
      state.filepath = filepath;
      await startTests([filepath], runner);
    },
  };
}

/**
 * The same before version 4, which keeps its modules in another way.
 * @type {(startTests: StartTests, vi: Vi) => Rerun}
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
