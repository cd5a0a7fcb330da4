// The parts of Playwright's reporter interface that the plug-in reads.

export interface Suite {
  title: string;
  parent?: Suite;
  location?: { file: string };
  allTests(): Test[];
  project(): { name: string; use: { baseURL?: string } } | undefined;
}

export interface Test {
  id: string;
  parent: Suite;
  location: { file: string; line: number };
  expectedStatus: string;
  /** The root, the project, the file, the groups and its own. */
  titlePath(): string[];
  outcome(): "skipped" | "expected" | "unexpected" | "flaky";
}

export interface Attempt {
  status: string;
  duration: number;
  errors: TestError[];
}

export interface TestError {
  message?: string;
  value?: string;
  stack?: string;
  location?: { file: string };
}
