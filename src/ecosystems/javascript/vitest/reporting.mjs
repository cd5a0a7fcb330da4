// Makes vitest's test runner pick the planned tests, and report each as it starts and ends.
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** @import { CaseFacts, Status, TestFacts } from "../plugin_types.ts" */
/** @import { File, RunnerClass, Task, TaskResult, WorkerGlobal } from "./vitest_types.ts" */

const require = createRequire(import.meta.url);
/** @type {typeof import("../plugin.cjs")} */
const plugin = require("./plugin.cjs");
const { describeError, emit, emitLoaded, plan, select, watchSubprocesses } = plugin;

/**
 * The tests within a task, each with its titles.
 * @type {(task: Task, titles?: string[]) => (TestFacts & { task: Task })[]}
 */
function testsIn(task, titles = []) {
  if (!task.tasks) return [{ task, titles, lines: task.location ? [task.location.line] : [] }];
  return task.tasks.flatMap((child) => testsIn(child, [...titles, child.name]));
}

/** @type {(task?: Task) => boolean} */
function isRunnable(task) {
  return !task || (/^(run|queued|only)$/.test(task.mode) && isRunnable(task.suite));
}

/**
 * A suite with nothing to run must not run its hooks.
 * @type {(task: Task, wanted: Set<Task>) => boolean}
 */
function skipAllBut(task, wanted) {
  const holdsAny = task.tasks?.map((child) => skipAllBut(child, wanted)).includes(true);
  if (!holdsAny && !wanted.has(task)) task.mode = "skip";
  return holdsAny || wanted.has(task);
}

/** @type {() => string[]} */
function loadedModules() {
  const { evaluatedModules, moduleCache } =
    /** @type {WorkerGlobal} */ (globalThis).__vitest_worker__;
  const ids = evaluatedModules
    ? [...evaluatedModules.idToModuleMap.values()].filter((each) => each.promise).map(({ id }) =>
      id
    )
    : [...moduleCache.keys()];
  return [
    ...ids.map((id) => id.replace(/^mock:|^\/@fs|\?.*/g, "")),
    ...Object.keys(require.cache ?? {}),
  ];
}

/** @type {(Base: RunnerClass) => RunnerClass} */
export function reporting(Base) {
  return class extends Base {
    /**
     * The chosen tests that have not finished.
     * @type {Set<Task>}
     */
    #open = new Set();
    /** @type {Set<Task>} */
    #passed = new Set();
    #hasFailed = false;
    #startedOthers = watchSubprocesses();

    /** @type {(task: Task, facts: CaseFacts) => void} */
    #report(task, facts) {
      const { filepath, projectName } = task.file;
      emit({ event: "case", file: resolve(filepath), id: `${projectName} ${task.id}`, ...facts });
    }

    /** @override @type {(files: File[]) => Promise<void>} */
    async onBeforeRunFiles(files) {
      this.#open.clear();
      this.#passed.clear();
      this.#hasFailed = false;
      for (const file of files) {
        const [error] = file.result?.errors ?? [];
        if (error) {
          emit({ event: "problem", file: resolve(file.filepath), error: describeError(error) });
        }
        const chosen = error ? [] : select(file.filepath, testsIn(file));
        for (const { task, titles, lines } of chosen) {
          const status = isRunnable(task) || (plan.listOnly && !plan.discovers)
            ? "listed"
            : "skipped";
          this.#report(task, { titles, lines, status, project: file.projectName ?? "" });
          if (status === "listed" && !plan.listOnly) this.#open.add(task);
        }
        if (!error) skipAllBut(file, this.#open);
      }
      await super.onBeforeRunFiles?.(files);
    }

    /** @override @type {(task: Task) => Promise<void>} */
    async onBeforeRunTask(task) {
      if (plan.failFast && this.#hasFailed) task.mode = "skip";
      await super.onBeforeRunTask?.(task);
      if (!this.#open.has(task) || !isRunnable(task)) return;
      // Such as a `.only` that the configuration forbids.
      if (task.result?.state === "fail") this.#finish(task, task.result);
      else this.#report(task, { status: "started" });
    }

    /** @override @type {(task: Task & { result: TaskResult }) => Promise<void>} */
    async onAfterRunTask(task) {
      await super.onAfterRunTask?.(task);
      this.#finish(task, task.result);
    }

    /** @type {(task: Task, result: TaskResult) => void} */
    #finish(task, { state, errors, duration, retryCount = 0 }) {
      if (!this.#open.delete(task)) return;
      /** @type {Record<string, Status>} */
      const outcomes = task.fails
        ? { pass: "xfailed", fail: "xpassed" }
        : { pass: retryCount > 0 ? "flaky" : "passed", fail: "failed" };
      const status = outcomes[state] ?? "skipped";
      this.#hasFailed ||= status === "failed";
      if (status === "passed") this.#passed.add(task);
      this.#report(task, {
        status,
        error: errors?.[0] ? describeError(errors[0]) : undefined,
        durationMs: duration,
      });
    }

    /**
     * A `beforeAll` or `afterAll` that throws fails the suite's tests, as it does in jest.
     * @override @type {(suite: Task) => Promise<void>}
     */
    async onAfterRunSuite(suite) {
      // Before vitest adds one for snapshots that no test has used.
      const errors = suite.result?.errors?.slice() ?? [];
      await super.onAfterRunSuite?.(suite);
      for (const { task } of testsIn(suite)) {
        if (errors.length > 0 && this.#passed.delete(task)) this.#open.add(task);
        if (task.result?.pending) this.#finish(task, task.result);
        else if (errors.length > 0) this.#finish(task, { state: "fail", errors });
      }
    }

    /** @override @type {(files: File[]) => Promise<void>} */
    async onAfterRunFiles(files) {
      for (const { filepath } of files) {
        emitLoaded(resolve(filepath), loadedModules(), !this.#startedOthers());
      }
      await super.onAfterRunFiles?.(files);
    }
  };
}
