// The parts of mocha that its plug-in touches, from version 6 on.
import type { Opaque } from "../plugin_types.ts";

export interface MochaModule {
  prototype: Mocha;
  Runner: { prototype: Runner };
  Suite: { prototype: Suite };
  Test: { prototype: Test };
}

export interface Mocha {
  files: string[];
  loadFiles(): void;
  loadFilesAsync: Opaque;
}

export interface Runner {
  suite: Suite;
  failures: number;
  _grep: RegExp;
  _invert?: boolean;
  run(...args: unknown[]): unknown;
  on(name: "start" | "end", listener: () => void): void;
  on(name: "test" | "pass" | "pending", listener: (test: Test) => void): void;
  on(name: "fail", listener: (runnable: Test | Hook, thrown: unknown) => void): void;
}

export interface Suite {
  tests: Test[];
  suites: Suite[];
  addTest(test: Test): Suite;
}

export interface Test {
  type: "test";
  file?: string;
  duration?: number;
  clone(): Test;
  currentRetry(): number;
  fullTitle(): string;
  isPending(): boolean;
  titlePath(): string[];
}

export interface Hook {
  type: "hook";
  title: string;
  originalTitle?: string;
  parent: Suite;
  ctx: { currentTest: Test };
}
