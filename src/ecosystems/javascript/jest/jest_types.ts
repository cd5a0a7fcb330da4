// The parts of jest that its plug-in touches, from version 22 on.
import type { Opaque, Properties } from "../plugin_types.ts";

export interface GlobalConfig {
  globalSetup?: string;
}

export interface ProjectConfig extends GlobalConfig {
  cacheDirectory: string;
  /** A string up to jest 24. */
  displayName?: string | { name: string };
  runner: string;
  testRunner: string;
}

export interface TestFile {
  path: string;
  context: { config: ProjectConfig };
}

export interface FileResult {
  testExecError?: unknown;
  failureMessage?: string;
}

export type OnResult = (test: TestFile, result: FileResult) => void;

export interface FrameworkResult {
  testResults: {
    ancestorTitles: string[];
    title: string;
    status: string;
    failureMessages: string[];
  }[];
}

export type FrameworkArguments = [GlobalConfig, ProjectConfig, Environment, Runtime, file: string];
export type Framework = (...args: FrameworkArguments) => Promise<FrameworkResult>;

export interface Runner {
  supportsEventEmitters?: boolean;
  on(name: "test-file-success", listener: (event: [TestFile, FileResult]) => void): void;
  on(name: "test-file-failure", listener: (event: [TestFile, unknown]) => void): void;
  runTests(tests: TestFile[], watcher: object, ...callbacksAndOptions: object[]): Promise<void>;
}

export interface Runtime {
  requireModule: Opaque;
  fileCache?: { strings: Map<string, string> };
  _cacheFS?: Map<string, string> | Record<string, string>;
}

export interface Environment {
  global: Properties & { jasmine?: { getEnv?(): JasmineEnv } };
  handleTestEvent?(event: CircusEvent, state: { rootDescribeBlock: CircusBlock }): unknown;
}

export interface Matchers {
  state: { snapshotState?: { save(): { deleted: boolean; saved: boolean } } };
}

export interface CircusEvent {
  name: string;
  /** Only in the events that are about a test. */
  test: CircusTest;
}

export interface CircusBlock {
  name: string;
  /** Missing where `tests` lists the tests, and `children` only the blocks. */
  type?: string;
  children: (CircusBlock | CircusTest)[];
  tests?: CircusTest[];
  hooks: unknown[];
}

export interface CircusTest {
  name: string;
  children?: undefined;
  asyncError?: Error;
  errors: unknown[];
  fn: () => void;
  failing?: boolean;
  invocations: number;
  mode?: string;
}

export interface JasmineEnv {
  execute: Opaque;
  topSuite(): JasmineSuite;
  addReporter(reporter: {
    specStarted(spec: { id: string }): void;
    specDone(spec: { id: string; status: string; failedExpectations: { error?: unknown }[] }): void;
  }): void;
}

export interface JasmineSuite {
  description: string;
  children: (JasmineSuite | JasmineSpec)[];
}

export interface JasmineSpec {
  id: string;
  description: string;
  children?: undefined;
  initError?: Error;
  disable(): void;
}
