// Every operator family.
import { arithmetic } from "./arithmetic.ts";
import { assignment } from "./assignment.ts";
import { boolean } from "./boolean.ts";
import { boundary } from "./boundary.ts";
import { call } from "./call.ts";
import { condition } from "./condition.ts";
import { empty } from "./empty.ts";
import { equality } from "./equality.ts";
import { integer } from "./integer.ts";
import { logical } from "./logical.ts";
import { negation } from "./negation.ts";
import type { Operator } from "./operator.ts";
import { optional } from "./optional.ts";
import { pair } from "./pair.ts";
import { returnedValue } from "./returned_value.ts";
import { statement } from "./statement.ts";

/** The most telling first: a survivor of an early one most often shows a missing test. */
export const OPERATORS: Operator[] = [
  boundary,
  condition,
  statement,
  logical,
  arithmetic,
  assignment,
  pair,
  boolean,
  equality,
  negation,
  call,
  returnedValue,
  integer,
  optional,
  empty,
];

/** A reverted hunk, which is of no family, comes after all. */
export function placeOf(operator: string): number {
  const place = OPERATORS.findIndex(({ name }) => name === operator);
  return place === -1 ? OPERATORS.length : place;
}

/** From `integer` on, what survives is mostly a label, a setting, or code that has only moved. */
export function isOftenHarmless(operator: string): boolean {
  return placeOf(operator) >= OPERATORS.indexOf(integer);
}
