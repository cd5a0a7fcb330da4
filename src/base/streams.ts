// stdout holds only the report. Everything else goes to stderr.

export function print(text: string): void {
  writeAll(Deno.stdout, text);
}

export function printAside(text: string): void {
  writeAll(Deno.stderr, text);
}

function writeAll(stream: Pick<typeof Deno.stdout, "writeSync">, text: string): void {
  let bytes = new TextEncoder().encode(text);
  try {
    while (bytes.length > 0) bytes = bytes.subarray(stream.writeSync(bytes));
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}
