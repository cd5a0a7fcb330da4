// Parts the tests that a change touches from the many that a hook or a data file only may affect.
import type { PlannedSuite } from "./plan.ts";
import { type PlannedFile, type Reason, reasonsIn } from "./planned_tests.ts";

export interface ByDistance {
  /** The files with a test that the change edits, or that names something which it edits. */
  close: PlannedSuite[];
  /** The other files whose tests a changed hook serves. */
  hooked: PlannedSuite[];
  /** The changed data files for whose sake the remaining tests were planned. */
  unread: string[];
}

export function byDistance(planned: PlannedSuite[]): ByDistance {
  const those = (isWanted: (reasons: Reason[]) => boolean): PlannedSuite[] =>
    planned.map(({ suite, files }) => ({
      suite,
      files: files.map(withoutNeighbours).filter((file) => isWanted(reasonsIn(file))),
    })).filter(({ files }) => files.length > 0);
  const all = planned.flatMap(({ files }) => files.flatMap(reasonsIn));
  return {
    close: those((reasons) => reasons.some(({ link }) => !link)),
    hooked: those((reasons) => reasons.length > 0 && reasons.every(({ link }) => link)),
    unread: [...new Set(all.filter(isNeighbour).map(({ cause }) => cause!))],
  };
}

function isNeighbour({ link }: Reason): boolean {
  return link === "folder";
}

function withoutNeighbours({ tests, rest, ...file }: PlannedFile): PlannedFile {
  return {
    ...file,
    tests: new Map([...tests].filter(([, test]) => !isNeighbour(test))),
    rest: rest && !isNeighbour(rest) ? rest : undefined,
  };
}
