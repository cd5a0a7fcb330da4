// Turns a file's bytes into text and back without changing a byte, whatever the encoding.

export interface SourceText {
  text: string;
  encoding: "utf-8" | "latin1";
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeSource(bytes: Uint8Array): SourceText {
  try {
    return { text: utf8.decode(bytes), encoding: "utf-8" };
  } catch {
    // One character per byte. TextDecoder's "latin1" is really windows-1252, which is not.
    const chunks: string[] = [];
    for (let start = 0; start < bytes.length; start += 8192) {
      chunks.push(String.fromCharCode(...bytes.subarray(start, start + 8192)));
    }
    return { text: chunks.join(""), encoding: "latin1" };
  }
}

export function encodeSource({ text, encoding }: SourceText): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
