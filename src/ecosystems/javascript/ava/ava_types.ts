// The parts of AVA that the plug-in touches.

export interface Runner {
  file: string;
  tasks: Record<"serial" | "concurrent", Task[]>;
  emit(event: string, change?: Change): Promise<void>;
  on(...args: unknown[]): unknown;
  start(): Promise<void>;
  runTest(task: Task, context: unknown): Promise<boolean>;
  runSingle(runnable: Task): Promise<{ passed: boolean; error?: AssertionError }>;
}

/** A test or a hook. */
export interface Task {
  title: string;
  metadata: { type: string; failing?: boolean };
}

/** What a worker tells the main process. */
export interface Change {
  type: string;
  title: string;
  skip?: boolean;
  todo?: boolean;
  err?: unknown;
}

/** AVA also wraps in one what a test throws. */
export interface AssertionError {
  message: string;
  assertion?: string;
  assertionStack?: string;
  formattedDetails?: { label: string; formatted: string }[];
  cause?: unknown;
  /** Before version 6, in place of the three above. */
  savedError?: { stack?: string };
  actualStack?: string;
  values?: { label: string; formatted: string }[];
}
