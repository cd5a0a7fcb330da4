// Reads a program's output in constant memory, however much it prints.

export interface Sink {
  /** The chunk is only valid during the call. */
  write(chunk: Uint8Array): void;
  close?(): void;
}

/** Feeds a stream to sinks through one reused buffer. */
export function pump(
  stream: ReadableStream<Uint8Array>,
  sinks: Sink[],
): { done: Promise<void>; stop(): void } {
  const reader = stream.getReader({ mode: "byob" });
  const read = async (): Promise<void> => {
    let buffer = new ArrayBuffer(64 * 1024);
    while (true) {
      const { value, done } = await reader.read(new Uint8Array(buffer));
      if (done) break;
      for (const sink of sinks) sink.write(value);
      buffer = value.buffer;
    }
    for (const sink of sinks) sink.close?.();
  };
  return { done: read(), stop: () => void reader.cancel().catch(() => {}) };
}

const KEPT_BYTES = 1024 * 1024;

/** Keeps the first and the last megabyte, and passes on the first as it comes. */
export class CappedText implements Sink {
  readonly #decoder = new TextDecoder();
  #start = "";
  #total = 0;
  #ring?: Uint8Array;

  constructor(private readonly onText?: (text: string) => void) {}

  write(chunk: Uint8Array): void {
    const opening = chunk.subarray(0, Math.max(0, KEPT_BYTES - this.#total));
    if (opening.length > 0) {
      const text = this.#decoder.decode(opening, { stream: true });
      this.#start += text;
      this.#total += opening.length;
      this.onText?.(text);
    }
    for (let rest = chunk.subarray(opening.length); rest.length > 0;) {
      const offset = this.#total % KEPT_BYTES;
      const part = rest.subarray(0, KEPT_BYTES - offset);
      (this.#ring ??= new Uint8Array(KEPT_BYTES)).set(part, offset);
      this.#total += part.length;
      rest = rest.subarray(part.length);
    }
  }

  text(): string {
    if (!this.#ring) return this.#start + this.#decoder.decode();
    const offset = this.#total % KEPT_BYTES;
    const newest = this.#ring.subarray(0, offset);
    const dropped = this.#total - 2 * KEPT_BYTES;
    if (dropped < 0) return this.#start + this.#decoder.decode(newest);
    const decoder = new TextDecoder();
    const end = decoder.decode(this.#ring.subarray(offset), { stream: true }) +
      decoder.decode(newest);
    return `${this.#start}\n[${dropped} bytes left out]\n${end}`;
  }
}

const LONGEST_LINE = 1024 * 1024;

export class LineSplitter implements Sink {
  readonly #decoder = new TextDecoder();
  readonly #line = new Uint8Array(LONGEST_LINE);
  #length = 0;

  constructor(private readonly onLine: (line: string) => void) {}

  write(chunk: Uint8Array): void {
    let start = 0;
    for (let end; (end = chunk.indexOf(10, start)) !== -1; start = end + 1) {
      this.#append(chunk.subarray(start, end));
      this.#emit();
    }
    this.#append(chunk.subarray(start));
  }

  close(): void {
    if (this.#length > 0) this.#emit();
  }

  #append(bytes: Uint8Array): void {
    const fitting = bytes.subarray(0, LONGEST_LINE - this.#length);
    this.#line.set(fitting, this.#length);
    this.#length += fitting.length;
  }

  #emit(): void {
    const end = this.#line[this.#length - 1] === 13 ? this.#length - 1 : this.#length;
    this.#length = 0;
    this.onLine(this.#decoder.decode(this.#line.subarray(0, end)));
  }
}
