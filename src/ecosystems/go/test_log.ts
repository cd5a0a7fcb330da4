// Reads what a test binary prints under `-test.v=test2json`, the stream that `go test -json` is
// made from: ^V starts each line that frames a result.
import type { Status } from "../../model/results.ts";

export interface LoggedTest {
  name: string;
  status: Status;
  durationMs?: number;
  /** Its first and last messages, until it passes. */
  messages: string[];
}

const FRAME = "\x16";
const TURN = /^=== (RUN|PAUSE|CONT|NAME) *(\S*)/;
const RESULT = /^\s*--- (PASS|FAIL|SKIP): (\S+) \(([\d.]+)s\)$/;
const STATUSES: Record<string, Status> = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };

/** How `t.Log` and `t.Error` start a message. */
export const LOCATION = /^\s*(\S+\.go):(\d+): ?/;

const MOST_MESSAGES = 8;
const LONGEST_MESSAGE = 2000;

export class TestLog {
  /** In the order in which they began. */
  readonly tests = new Map<string, LoggedTest>();
  /** The binary's own last word, where it got that far. */
  summary?: "PASS" | "FAIL";
  /** The failures that nothing followed. A panic fails its test, then that test's parents. */
  lastFailed: LoggedTest[] = [];
  #speaker?: LoggedTest;

  read(line: string): void {
    // A test's own output need not end its line.
    const frame = line.lastIndexOf(FRAME);
    if (frame !== 0) this.#hear(frame === -1 ? line : line.slice(0, frame));
    if (frame !== -1) this.#readFrame(line.slice(frame + 1));
  }

  #readFrame(line: string): void {
    if (line === "PASS" || line === "FAIL") this.summary = line;
    const [, turn, name = ""] = TURN.exec(line) ?? [];
    if (turn) return this.#takeTurn(turn, name);
    const [, word = "", finished = "", seconds] = RESULT.exec(line) ?? [];
    const test = this.tests.get(finished);
    if (!test) return;
    // Under `-count`, a test that failed once has failed.
    if (test.status !== "failed") test.status = STATUSES[word]!;
    test.durationMs = Number(seconds) * 1000;
    if (test.status === "passed") test.messages = [];
    const isParent = this.lastFailed.at(-1)?.name.startsWith(`${finished}/`);
    if (word === "FAIL") this.lastFailed = [...isParent ? this.lastFailed : [], test];
    this.#speaker = word === "FAIL" ? test : undefined;
  }

  #takeTurn(turn: string, name: string): void {
    if (turn === "RUN" && name !== "" && !this.tests.has(name)) {
      this.tests.set(name, { name, status: "started", messages: [] });
    }
    const test = this.#speaker = this.tests.get(name);
    if (turn === "NAME" || !test) return;
    this.summary = undefined;
    // A parallel test that waits for its turn cannot be the one that hangs.
    if (test.status !== "failed") test.status = turn === "PAUSE" ? "listed" : "started";
  }

  #hear(line: string): void {
    const messages = this.#speaker?.messages;
    if (!messages) return;
    const text = line.slice(0, LONGEST_MESSAGE);
    const last = messages.at(-1);
    const continues = last !== undefined && !LOCATION.test(text) &&
      (text.startsWith("     ") || !LOCATION.test(last));
    if (!continues) messages.splice(MOST_MESSAGES - 1, 1, text);
    else if (last.length < LONGEST_MESSAGE) messages[messages.length - 1] = `${last}\n${text}`;
  }
}

/** A line as `go test -v` would show it. */
export function readable(line: string): string | undefined {
  return line.startsWith(`${FRAME}=== NAME`) ? undefined : line.replace(FRAME, "");
}
