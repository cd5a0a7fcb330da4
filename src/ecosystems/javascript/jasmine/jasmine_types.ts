// The parts of Jasmine that the plug-in touches.

export interface Jasmine {
  specFiles: string[];
  env: {
    topSuite(): Item;
    configure(settings: object): void;
    addReporter(reporter: object): void;
  };
  coreVersion(): string;
  loadSpecs(): Promise<void> | void;
}

/** A suite, or without children a spec. */
export interface Item {
  id: string;
  description: string;
  children?: Item[];
}

export interface Result {
  id: string;
  status: string;
  duration?: number;
  failedExpectations: Expectation[];
}

/** Without a matcher, it stands for something that was thrown. */
export interface Expectation {
  matcherName?: string;
  message: string;
  stack?: string;
}
