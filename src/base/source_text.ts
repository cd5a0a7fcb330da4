// Turns a file's bytes into text, and an edited text into bytes again.

export const UTF_8 = "utf-8";

export function decodeSource(bytes: Uint8Array, encoding: string = UTF_8): string {
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/** Undefined for an encoding that TextDecoder does not know. */
export function decodeIfKnown(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return decodeSource(bytes, encoding);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Leaves out a character that the encoding lacks: see `survivesEditing`. */
export function encodeSource(text: string, encoding: string = UTF_8): Uint8Array {
  if (encoding === UTF_8) return new TextEncoder().encode(text);
  const table = bytesByCharacter(encoding);
  return Uint8Array.from([...text].flatMap((character) => table.get(character) ?? []));
}

/** Whether an edit of the text leaves every other byte of the file as it is. */
export function survivesEditing(bytes: Uint8Array, encoding: string): boolean {
  const written = encodeSource(decodeSource(bytes, encoding), encoding);
  return written.length === bytes.length && written.every((byte, at) => byte === bytes[at]);
}

const tables = new Map<string, Map<string, number[]>>();

/** TextEncoder writes only UTF-8, so the decoder is asked what every one or two bytes stand for. */
function bytesByCharacter(encoding: string): Map<string, number[]> {
  if (tables.has(encoding)) return tables.get(encoding)!;
  const decoder = new TextDecoder(encoding);
  const table = new Map<string, number[]>();
  const learn = (bytes: number[]): boolean => {
    const character = decoder.decode(Uint8Array.from(bytes));
    if (!character.includes("\ufffd") && !table.has(character)) table.set(character, bytes);
    return table.has(character);
  };
  for (let first = 0; first < 256; first++) {
    if (learn([first])) continue;
    for (let second = 0; second < 256; second++) learn([first, second]);
  }
  tables.set(encoding, table);
  return table;
}
