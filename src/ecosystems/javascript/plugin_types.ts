// The types that the plug-ins share. Those are plain JavaScript, and name them in JSDoc.
import type { TestEvent, Uncaught } from "./deno/tap.ts";
import type { CaseEvent, Event, Plan } from "./events.ts";
import type { FileExit } from "./node/node.ts";
import type { Served } from "./warm/worker.ts";

export type PluginEvent = Event | TestEvent | Uncaught | Served | FileExit & { file: string };
export type PlannedFile = Plan["files"][string];
export type Status = NonNullable<CaseEvent["status"]>;
/** What one event adds to a case. */
export type CaseFacts = Partial<TestEvent>;

/** What a test is picked by. */
export interface TestFacts {
  titles: string[];
  lines: number[];
  /** `@std/testing/bdd` registered it. */
  bdd?: boolean;
}

/** An object whose properties are read or replaced by name, such as a global object or a module. */
export type Properties = Record<PropertyKey, unknown>;

/** A function whose arguments and result are only passed on. */
export type Opaque = (...args: unknown[]) => unknown;

/** Asks for a run of a test file on the warm path. */
export interface FileRequest {
  file: string;
  /** The files that were written since the last request. */
  changed: string[];
  fresh?: boolean;
}
