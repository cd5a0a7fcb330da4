// The parts of vitest that its plug-in touches, from version 1 on.

export interface Config {
  root: string;
  runner?: string;
  environment: string;
  environmentMatchGlobs?: unknown[];
  pool: string;
  poolMatchGlobs?: unknown[];
  isolate: boolean;
  globalSetup?: string[];
  browser?: { enabled: boolean };
  typecheck?: { enabled: boolean; only?: boolean };
  snapshotOptions: { updateSnapshot: string };
  dangerouslyIgnoreUnhandledErrors?: boolean;
}

export interface Project {
  config: Config;
  server: {
    moduleGraph: {
      getModulesByFile(file: string): Set<object> | undefined;
      invalidateModule(module: object): void;
    };
  };
}

/** A test file in a project. Up to vitest 2 it is only the pair. */
export type Specification = [Project, string] & { project?: Project; moduleId?: string };

export interface Vitest {
  config: Config;
  projects: Project[];
  state: { getFiles(): unknown[] };
  globTestFiles(): Promise<Specification[]>;
  globTestSpecifications?(): Promise<Specification[]>;
  invalidateFile?(file: string): void;
  runFiles(specifications: Specification[], isWholeSuite: boolean): Promise<unknown>;
}

export type UnhandledError = Error & { VITEST_TEST_PATH?: string };

/** A test, a suite or a file. */
export interface Task {
  id: string;
  name: string;
  mode: string;
  file: File;
  suite?: Task;
  tasks?: Task[];
  location?: { line: number };
  fails?: boolean;
  result?: TaskResult;
}

export interface File extends Task {
  filepath: string;
  projectName?: string;
}

export interface TaskResult {
  state: string;
  errors?: unknown[];
  duration?: number;
  retryCount?: number;
  pending?: boolean;
}

export interface TestRunner {
  onBeforeCollect?(...args: unknown[]): unknown;
  onBeforeRunFiles?(files: File[]): unknown;
  onBeforeRunTask?(task: Task): unknown;
  onAfterRunTask?(task: Task & { result: TaskResult }): unknown;
  onAfterRunSuite?(suite: Task): unknown;
  onAfterRunFiles?(files: File[]): unknown;
}

export type RunnerClass = new (config: Config) => TestRunner;

interface EvaluatedModule {
  id: string;
  file?: string;
  promise?: Promise<unknown>;
  meta?: { type?: string; externalize?: string };
}

/** A worker's state. It has `evaluatedModules` from vitest 4, and `moduleCache` before. */
interface WorkerState {
  evaluatedModules: {
    idToModuleMap: Map<string, EvaluatedModule>;
    invalidateModule(module: EvaluatedModule): void;
  };
  moduleCache: Map<string, { code?: string }>;
  mockMap?: Map<string, unknown>;
  ctx: { files: { filepath: string }[] };
  filepath: string;
}

export type WorkerGlobal = typeof globalThis & {
  __vitest_worker__: WorkerState;
  __vitest_mocker__: { reset?(): void };
};

export interface Vi {
  resetConfig(): void;
  resetModules(): void;
  restoreAllMocks(): void;
}
