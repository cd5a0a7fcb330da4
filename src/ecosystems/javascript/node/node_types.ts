// The parts of node:test's own objects that its plug-in touches, from Node 20 on.

/** A test, a suite, or the root of both. */
export interface Test {
  name: string;
  parent: Test | null;
  fn(): void;
  skipped?: boolean;
  isTodo?: boolean;
  expectFailure?: boolean;
  passed: boolean;
  error: Failure | null;
  createSubtest(...args: unknown[]): Test;
  run(...args: unknown[]): unknown;
  runHook(...args: unknown[]): unknown;
  postRun(...args: unknown[]): unknown;
}

/** What node:test wraps around anything that is thrown. */
export interface Failure {
  code?: string;
  failureType?: string;
  cause?: Failure;
}
