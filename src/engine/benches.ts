// What an experiment needs of the workspaces.
import type { Options } from "../model/options.ts";
import type { Bench } from "./bench.ts";
import type { ClashingChange } from "./clashes.ts";
import type { Context } from "./context.ts";
import type { Reaction } from "./reaction.ts";

export interface Benches {
  readonly context: Context;
  named(name: string): Promise<Bench>;
  /** Says of a failure among other runs whether it has to be seen again alone. */
  clashTest(): Promise<(reaction: Reaction) => boolean>;
  /** The same workspaces, for another question. */
  about(view: View): Benches;
}

export interface View {
  /** Whose head the variants start from. */
  change?: ClashingChange;
  options?: Partial<Options>;
  /** Goes before each variant's name, for the evidence. */
  prefix?: string;
  /** The workspace to use in place of another, as it has already built like code. */
  workspaces?: Record<string, string>;
}
