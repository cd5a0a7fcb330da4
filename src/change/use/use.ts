// What the use of a changed file says of its role.
import type { ChangedFile } from "../change.ts";

export interface Use extends Partial<Pick<ChangedFile, "role" | "holdsFix" | "redText" | "doubt">> {
  why: string;
  /** What a doubtful file is where the change has no other fix. Without this, the doubt stays. */
  alone?: "fix" | "inert";
}

export function support(why: string): Use {
  return { role: "test", holdsFix: false, why };
}

export function doubtful(why: string, alone?: Use["alone"]): Use {
  return { doubt: "support", alone, why };
}

/** As in `.env.test`, `settings/test.py`, `application-test.yml` and `src/testing/`. */
export function isMarkedForTests(path: string): boolean {
  return /(^|[/.-])(test|testing)([/.]|$)/i.test(path);
}
