import type { Files } from "../../../git/tree.ts";

type Lookup<Answer> = (path: string, files: Files) => Promise<Answer>;

/** Asks each question of a tree only once. */
export function remembered<Answer>(lookUp: Lookup<Answer>): Lookup<Answer> {
  const byTree = new WeakMap<Files, Map<string, Promise<Answer>>>();
  return (path, files) => {
    const answers = byTree.get(files) ?? new Map<string, Promise<Answer>>();
    const answer = answers.get(path) ?? lookUp(path, files);
    byTree.set(files, answers.set(path, answer));
    return answer;
  };
}
