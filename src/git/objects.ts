// What the parts of git/ need of the store.
import type { Git } from "./git.ts";
import type { ObjectType } from "./loose_objects.ts";

export interface Objects {
  /** Sees every object. */
  readonly git: Git;
  read(id: string): Promise<Uint8Array>;
  /** Returns the object's id. */
  write(type: ObjectType, content: Uint8Array): Promise<string>;
  /** The user's git, with all that it would write to their repository sent here instead. */
  writingHere(git: Git): Git;
}
