// The care for a missing value goes: `a?.b` becomes `a.b`, and `a ?? b` becomes `a`.
import type { Operator } from "./operator.ts";

export const optional: Operator = {
  name: "optional",
  defects: (node, dialect) =>
    dialect.defects.optional(node).map((defect) => ({ ...defect, input: "that value missing" })),
};
