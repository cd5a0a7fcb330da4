// Turns the targets of a job into the classes and methods to run.
import type { Target } from "../../../engine/runner.ts";
import type { CaseResult } from "../../../model/results.ts";
import { nestingOf, type TestClasses } from "./test_classes.ts";

/** By class, in the order to run them, the names of its methods. None stands for all. */
export type Selection = Map<string, string[]>;

/** A class, with one of its methods or for all. */
type Pick = [type: string, method?: string];

export function selectionOf(targets: Target[], classes: TestClasses): Selection {
  return merged(targets.flatMap((target) => picksOf(target, classes)));
}

export function selectionOfCases(cases: CaseResult[]): Selection {
  return merged(cases.map(pickOf));
}

/** Jupiter can run single rows, so that one which hangs does not hide the next. */
export function exactIdsOf(targets: Target[]): string[] {
  const ids = targets.flatMap(({ cases }) => cases?.map(({ handle }) => handle!.split("\t")[2]));
  return ids.every((id) => id) ? [...new Set(ids as string[])] : [];
}

export function handleOf(type: string, method: string | undefined, id: string): string {
  return [type, method, id.startsWith("[engine:junit-jupiter]") ? id : ""].join("\t");
}

function pickOf({ handle }: CaseResult): Pick {
  const [type, method] = handle!.split("\t");
  return [type!, method || undefined];
}

function picksOf({ file, tests, cases }: Target, classes: TestClasses): Pick[] {
  if (cases) return cases.map(pickOf).filter(([type]) => classes.named(type));
  return classes.from(file).flatMap((type): Pick[] => {
    const own = nestingOf(type.name).join("::");
    const isWhole = !tests || tests.some(({ name, generates }) => generates && name === own);
    const methods = type.methods.map(({ name }) => name).filter((method) =>
      !method.startsWith("<") &&
      (!tests || tests.some(({ name }) => name.replace(/\(.*/, "") === `${own}::${method}`))
    );
    const inheriting = classes.heirsOf(type).flatMap((heir) =>
      methods.filter((method) => classes.declaring(heir, method) === type)
        .map((method): Pick => [heir.name, method])
    );
    const picks = isWhole ? [[type.name] as Pick] : methods.map((each): Pick => [type.name, each]);
    // An inner class's tests run within each heir of the class around it.
    const outer = picks.length > 0 && classes.named(type.name.replace(/\$.*/, ""));
    const hosts = outer && outer !== type ? classes.heirsOf(outer) : [];
    return [...picks, ...inheriting, ...hosts.map(({ name }): Pick => [name, "<none>"])];
  });
}

function merged(picks: Pick[]): Selection {
  return new Map([...Map.groupBy(picks, ([type]) => type)].map(([type, own]) => {
    const methods = own.map(([, method]) => method);
    return [type, methods.includes(undefined) ? [] : [...new Set(methods as string[])]];
  }));
}
