// What became of a mutant, and how much a survivor says.
import type { Mutant } from "../model/mutant.ts";
import type { MutantReport } from "../model/report.ts";
import { isOftenHarmless, placeOf } from "./operators/operators.ts";
import type { Sighting } from "./stage_run.ts";

export type Fate = Pick<
  MutantReport,
  | "status"
  | "killedBy"
  | "reason"
  | "nearest"
  | "input"
  | "differs"
  | "rank"
  | "doubtful"
  | "covers"
>;

/** What the tests showed of a survivor. */
interface Evidence {
  sightings: Sighting[];
  hasMetAllTests: boolean;
  /** An assertion notices another mutant in its block. */
  isAmongChecked: boolean;
}

/** Leaves room for every operator's place within one step of rank. */
const RANK_STEP = 100;

/**
 * A defect that tests run into and miss says most. One that never came into play may be none. Where
 * tests that check the result went the other way and passed, both ways most often give that result.
 */
export function survivorsFate(
  { operator, input, skips, block }: Mutant,
  status: Fate["status"],
  reason: string,
  { sightings, hasMetAllTests, isAmongChecked }: Evidence,
): Fate {
  const met = reason === "" ? sightings.filter(({ isReached }) => isReached !== false) : [];
  const answers = met.map(({ differs }) => differs);
  const differs = answers.includes(true) || (answers.includes(undefined) ? undefined : answers[0]);
  const near = [...met, ...sightings].flatMap(({ nearest }) => nearest ?? []);
  const nearest = (near.find(({ isLikely }) => isLikely) ?? near[0])?.test;
  const isMet = met.length > 0;
  const doubtful = isMet && ((differs === true && isAmongChecked) || isOftenHarmless(operator));
  const step = doubtful ? 3 : differs === false ? 2 : isMet ? 0 : 1;
  const covers = isMet ? skips : block;
  return {
    status,
    killedBy: [],
    reason,
    ...nearest !== undefined && { nearest },
    ...input !== undefined && { input },
    // A test that did not run may have the input.
    ...differs !== undefined && (differs || hasMetAllTests) && { differs },
    rank: step * RANK_STEP + placeOf(operator),
    ...doubtful && { doubtful },
    ...covers && { covers },
  };
}
