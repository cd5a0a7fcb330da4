// Progress on stderr: one live line on a terminal, plain lines in a log.
import { dim, stripAnsiCode } from "@std/fmt/colors";
import { type Progress, SILENT } from "../base/progress.ts";
import { printAside } from "../base/streams.ts";
import { printable, shorten } from "../base/words.ts";
import type { Options } from "../model/options.ts";

export function progressFor({ quiet, verbose }: Options): Progress & Disposable {
  if (quiet) return { ...SILENT, [Symbol.dispose]() {} };
  const isLive = Deno.stderr.isTerminal() && !verbose && Deno.env.get("TERM") !== "dumb";
  return isLive ? new LiveLine() : new Log();
}

/** The live line is gone by the time that the result is printed. */
export async function withProgress<Result>(
  options: Options,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  using progress = progressFor(options);
  return await work(progress);
}

class Log implements Progress, Disposable {
  #unfinished = "";
  #started = performance.now();

  step(text: string): void {
    this.#started = performance.now();
    this.note(text);
  }

  advance(label: string, done: number, total: number): void {
    const tenth = (amount: number): number => Math.floor(10 * amount / total);
    if (done === 0 || tenth(done) === tenth(done - 1)) return;
    this.note(`${label} ${done}/${total}${timeLeft(this.#started, done, total)}`);
  }

  output(text: string): void {
    const lines = `${this.#unfinished}${text}`.split(/\r?\n/);
    this.#unfinished = lines.pop()!;
    // The margin also keeps a test from starting a line with a command to the CI system.
    printAside(lines.map((line) => `  │ ${printable(stripAnsiCode(line))}\n`).join(""));
  }

  note(text: string): void {
    this[Symbol.dispose]();
    printAside(`redgreen: ${printable(text)}\n`);
  }

  [Symbol.dispose](): void {
    if (this.#unfinished !== "") this.output("\n");
  }
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const CLEAR_LINE = "\r\x1b[2K";
const BAR_WIDTH = 20;

class LiveLine implements Progress, Disposable {
  readonly #timer = setInterval(() => this.#draw(), 100);
  #frame = 0;
  #started = performance.now();
  #status = "";
  #latest = "";

  step(text: string): void {
    this.#started = performance.now();
    [this.#status, this.#latest] = [text, ""];
    this.#draw();
  }

  advance(label: string, done: number, total: number): void {
    const bar = "█".repeat(Math.floor(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "░");
    this.#status = `${label} ${bar} ${done}/${total}${timeLeft(this.#started, done, total)}`;
  }

  output(text: string): void {
    const lines = stripAnsiCode(text.slice(-2000)).split(/[\r\n]/);
    this.#latest = lines.findLast((line) => line.trim() !== "")?.trim() ?? this.#latest;
  }

  note(text: string): void {
    printAside(`${CLEAR_LINE}${printable(text)}\n`);
  }

  #draw(): void {
    const width = (Deno.consoleSize().columns || 80) - 1;
    const elapsed = duration(performance.now() - this.#started);
    const spinner = SPINNER[this.#frame++ % SPINNER.length];
    const status = shorten(`${spinner} ${printable(this.#status)} (${elapsed})`, width);
    // Wide characters would wrap the line, and a wrapped line cannot be redrawn.
    const latest = `  ${printable(this.#latest).replace(/[^ -\u10ff]/gu, "·")}`;
    printAside(`${CLEAR_LINE}${status}${dim(latest.slice(0, width - status.length))}`);
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
    printAside(CLEAR_LINE);
  }
}

function timeLeft(started: number, done: number, total: number): string {
  if (done === 0 || done === total) return "";
  return `, about ${duration((performance.now() - started) / done * (total - done))} left`;
}

function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
