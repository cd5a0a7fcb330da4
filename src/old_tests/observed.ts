// Gathers all that the status of an old test follows from.
import { lacksAddedName } from "../change/added_names.ts";
import type { Change } from "../change/change.ts";
import { flatten } from "../change/selectors.ts";
import { type ObservedOldTest, type OldCase, passesOnHead } from "../model/old_tests.ts";
import type { Observation, ObservedTest } from "../model/verdict.ts";
import type { AtHead } from "./at_head.ts";
import { alterationOf } from "./expectations.ts";
import type { Deselected } from "./settings.ts";
import { type OldTest, placesOf } from "./standings.ts";

export interface Surroundings {
  change: Change;
  reversed: Change;
  atHead: AtHead;
  deselected: Deselected;
  /** The messages of the change's commits. */
  messages: string[];
}

export async function observeOldTest(old: OldTest, around: Surroundings): Promise<ObservedOldTest> {
  const { change, reversed, atHead, deselected, messages } = around;
  const { runner, file, line, name } = old.seen;
  const places = placesOf(change, old, atHead);
  const cases: OldCase[] = [];
  for (const [index, { name, green: onBase, red: onHead }] of old.seen.cases.entries()) {
    const place = places[index]!;
    const isLeftOut = place.declared?.test === old.self?.test &&
      deselected.has(file, name);
    const standing = isLeftOut ? "deselected" : place.standing;
    const lacksRemovedName = await lacksName(reversed, file, onHead[0]);
    cases.push({ name, onBase, onHead, standing, ...lacksRemovedName && { lacksRemovedName } });
  }
  const hasFailed = !cases.every(passesOnHead);
  const failing = places.filter((_, index) => !passesOnHead(cases[index]!));
  const { successor, declared } = failing.find(({ standing }) => standing !== "catches") ??
    failing[0] ?? places[0] ?? {};
  const { altered, expectation } = await alterationOf(
    change,
    old,
    declared,
    hasFailed && successor !== undefined,
  );
  return {
    runner,
    file,
    line,
    name,
    altered,
    expectation,
    cases,
    successor: successor && { file: successor.file, line: successor.line, name: successor.name },
    isAllowed: isAllowed(messages, old.seen),
  };
}

/** What the change removes, the reversed one adds. */
async function lacksName(
  reversed: Change,
  file: string,
  seen: Observation | undefined,
): Promise<boolean> {
  if (seen?.status !== "failed" || seen.kind !== "build") return false;
  for (const missingName of new Set(seen.message.match(/[\w$]+/g))) {
    if (await lacksAddedName(reversed, file, { ...seen, missingName })) return true;
  }
  return false;
}

function isAllowed(messages: string[], { file, name, cases }: ObservedTest): boolean {
  const trailers = messages.flatMap((
    message,
  ) => [...message.matchAll(/^Redgreen-Allow:[ \t]*(\S.*?)\s*$/gim)]);
  return trailers.some(([, value]) => {
    const given = value!.replace(/^(["`])(.*)\1$/, "$2").replace(`${file}::`, "");
    return [name, name.split(/::| › /).at(-1)!, ...cases.map((each) => each.name)].some((each) =>
      flatten(each) === flatten(given)
    );
  });
}
