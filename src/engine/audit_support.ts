// What an audit needs to know of an ecosystem.
import type { Request } from "./runner.ts";
import type { TestDeclaration } from "../syntax/language.ts";

export interface AuditSupport {
  /** Every commit runs on the packages that are installed in the checkout, whatever it asks for. */
  usesInstalled: boolean;
  /** Commands whose output, and files whose times, change when its tools do. Both start at the checkout. */
  toolMarks(
    place: Pick<Request, "checkout" | "head" | "options">,
  ): { commands: string[][]; paths: string[] };
  /** A case's id as SWE-bench's parser reads it from the runner's log. Undefined where it reads none. */
  logName(logged: LoggedCase): string | undefined;
}

export interface LoggedCase {
  runner: string;
  /** From the project's folder. */
  file: string;
  name: string;
  /** Its test's name, and where that is declared. */
  test: string;
  declaration?: TestDeclaration;
  tools: Record<string, string>;
}
