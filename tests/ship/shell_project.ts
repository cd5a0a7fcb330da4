// The smallest change that redgreen can judge: a shell function, its fix and its test.
import type { FileMap } from "../support/project.ts";

export const BUGGY: FileMap = { "lib.sh": "answer() { echo 41; }\n" };
export const FIX: FileMap = { "lib.sh": "answer() { echo 42; }\n" };
export const CATCHING_TEST: FileMap = { "tests/a.sh": '. ./lib.sh; [ "$(answer)" = 42 ]\n' };
export const WEAK_TEST: FileMap = { "tests/a.sh": '. ./lib.sh; [ -n "$(answer)" ]\n' };
export const COMMAND = "sh tests/a.sh";

/** Deno would not start with this, and the command below passes only with it. */
export const PRELOAD = { NODE_OPTIONS: '--require "./only for tests.cjs"' };
export const COMMAND_WITH_PRELOAD = `[ "$NODE_OPTIONS" = '${PRELOAD.NODE_OPTIONS}' ] && ${COMMAND}`;
