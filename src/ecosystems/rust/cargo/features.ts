// Finds the features that a test needs in order to be compiled at all.
import { type Condition, featuresIn, holds } from "../syntax/conditions.ts";
import type { Module } from "../syntax/modules.ts";
import type { Package } from "../syntax/packages.ts";

/** More than these in one test's conditions are too many to try in every combination. */
const MOST_FEATURES = 8;

export interface FeatureChoice {
  /** Cargo's arguments. */
  flags: string[];
  enabled: Set<string>;
}

/** The smallest step away from the default features. */
export function featuresFor({ owner, crate }: Module, conditions: Condition[]): FeatureChoice {
  const required = crate.requiredFeatures;
  const named = [...new Set(conditions.flatMap(featuresIn))]
    .filter((name) => Object.hasOwn(owner.features, name)).slice(0, MOST_FEATURES);
  for (const defaults of [["default"], []]) {
    for (const extra of subsetsOf(named)) {
      const enabled = enabledBy([...defaults, ...required, ...extra], owner);
      if (!canHold(conditions, enabled)) continue;
      const given = enabledBy(defaults, owner);
      const added = [...new Set([...required, ...extra])].filter((name) => !given.has(name));
      const flags = [
        ...defaults.length === 0 ? ["--no-default-features"] : [],
        ...added.length > 0 ? [`--features=${added.sort().join(",")}`] : [],
      ];
      return { flags, enabled };
    }
  }
  const flags = required.length > 0 ? [`--features=${required.join(",")}`] : [];
  return { flags, enabled: enabledBy(["default", ...required], owner) };
}

/** False only where this system, or these features, rule the conditions out. */
export function canHold(
  conditions: Condition[],
  enabled: Set<string> | undefined,
): boolean {
  const isWindows = Deno.build.os === "windows";
  const known = ({ name, value = "" }: Condition): boolean | undefined => {
    if (name === "feature") return enabled?.has(value);
    if (name === "target_os") return value === Deno.build.os.replace("darwin", "macos");
    const family = name === "target_family" ? value : name;
    if (family === "windows" || family === "unix") return isWindows === (family === "windows");
    return name === "test" ? true : undefined;
  };
  return conditions.every((condition) => holds(condition, known) !== false);
}

function enabledBy(features: string[], owner: Package): Set<string> {
  const enabled = new Set(features);
  for (const feature of enabled) {
    const implied = Object.hasOwn(owner.features, feature) ? owner.features[feature] : [];
    // `dependency/feature` also turns an optional dependency on.
    for (const other of Array.isArray(implied) ? implied : []) {
      enabled.add(`${other}`.split("/")[0]!);
    }
  }
  return enabled;
}

/** The smallest first. */
function subsetsOf(names: string[]): string[][] {
  return names.reduce<string[][]>((sets, name) => [...sets, ...sets.map((set) => [...set, name])], [
    [],
  ])
    .sort((a, b) => a.length - b.length);
}
