// Reads the test cases out of one JUnit XML file, in any dialect and encoding.
import type { SaxesTagPlain } from "saxes";

export interface XmlCase {
  name: string;
  classname: string;
  /** Its own, or that of the nearest suite that has one. */
  file?: string;
  line?: number;
  seconds?: number;
  /** The suites around it, outermost first. */
  suites: XmlSuite[];
  /** An attribute of GoogleTest's: `notrun`. */
  status?: string;
  notes: XmlNote[];
}

export interface XmlSuite {
  name: string;
  file?: string;
}

/** A `<failure>`, `<skipped>`, `<flakyError>` or one of their kin. */
export interface XmlNote {
  tag: string;
  type: string;
  message: string;
  text: string;
}

export class MalformedXml extends Error {}

const NOTE = /^(failure|error|skipped|(flaky|rerun)(Failure|Error))$/;
const LONGEST_TEXT = 64 * 1024;

/** Tools pass on what tests print, colour codes included, although XML forbids those. */
const TOLERATED = /disallowed character\.|malformed character entity/;

/** It expands none but XML's own five entities, and holds only the start of any long text. */
export async function readCases(chunks: AsyncIterable<Uint8Array>): Promise<XmlCase[]> {
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const tree = new CaseCollector();
  parser.on("error", (error) => {
    if (!TOLERATED.test(error.message)) throw new MalformedXml(`at line ${error.message}`);
  });
  parser.on("opentag", (tag) => tree.open(tag));
  parser.on("closetag", (tag) => tree.close(tag));
  parser.on("text", (text) => tree.add(text));
  parser.on("cdata", (text) => tree.add(text));
  // saxes gathers a whole text node before it hands any of it over.
  const gathered = parser as unknown as { text: string };
  let hasBegun = false;
  for await (const text of decoded(chunks)) {
    parser.write(hasBegun ? text : text.trimStart());
    hasBegun ||= text.trim() !== "";
    if (gathered.text.length > LONGEST_TEXT) gathered.text = gathered.text.slice(0, LONGEST_TEXT);
  }
  parser.close();
  return tree.cases;
}

class CaseCollector {
  readonly cases: XmlCase[] = [];
  #suites: XmlSuite[] = [];
  #case?: XmlCase;
  #note?: XmlNote;

  open({ name: tag, attributes }: SaxesTagPlain): void {
    const { name = "", classname = attributes.class ?? "", type = "", message = "" } = attributes;
    const file = attributes.file || attributes.filepath || this.#suites.at(-1)?.file;
    if (tag === "testsuite") this.#suites = [...this.#suites, { name, file }];
    if (tag === "testcase") {
      this.#case = {
        name: name.trim(),
        classname: classname.trim(),
        file,
        line: Number(attributes.line) || undefined,
        seconds: Number(attributes.time) || undefined,
        suites: this.#suites,
        status: attributes.status,
        notes: [],
      };
    }
    if (NOTE.test(tag)) this.#case?.notes.push(this.#note = { tag, type, message, text: "" });
  }

  close({ name: tag }: SaxesTagPlain): void {
    if (tag === "testsuite") this.#suites = this.#suites.slice(0, -1);
    if (NOTE.test(tag)) this.#note = undefined;
    if (tag !== "testcase" || !this.#case) return;
    this.cases.push(this.#case);
    this.#case = undefined;
  }

  add(text: string): void {
    if (this.#note && this.#note.text.length < LONGEST_TEXT) this.#note.text += text;
  }
}

async function* decoded(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    yield decoder.decode(chunk, { stream: true });
  }
}

/** The bytes outrank the declaration: .NET declares UTF-16 for text that it then saves as UTF-8. */
function decoderFor(start: Uint8Array): TextDecoder {
  const [first, second] = start;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le");
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be");
  const opening = new TextDecoder("latin1").decode(start.subarray(0, 200));
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(opening)?.[1];
  if (!declared || /^utf-?(8|16)/i.test(declared)) return new TextDecoder();
  try {
    return new TextDecoder(declared);
  } catch {
    throw new MalformedXml(`its encoding, ${declared}, is unknown`);
  }
}
