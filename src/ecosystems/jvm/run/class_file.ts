// Reads from a class file where it came from. That works alike for every language of the JVM.

export interface ClassFile {
  /** As Java spells it: `shop.PriceTest$Inner`. */
  name: string;
  /** The class that it extends, and its interfaces. */
  parents: string[];
  /** The name of its source file, without a folder. */
  source?: string;
  methods: Method[];
}

export interface Method {
  name: string;
  /** The types without their packages: `List, int`. */
  parameters: string;
  isStatic: boolean;
  /** The first line of its code. */
  line?: number;
}

const [TEXT, LONG, DOUBLE, CLASS] = [1, 5, 6, 7];
/** By tag, the size of each constant that is not four bytes long. */
const SIZES: Record<number, number> = { 5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2 };
const STATIC = 0x8;

/** Section 4 of the Java Virtual Machine Specification gives the format. */
export function readClassFile(bytes: Uint8Array): ClassFile {
  const file = new Reader(bytes).skip(8);
  const constants = readConstants(file);
  const text = (from: Reader): string => constants[from.short()] as string;
  const className = (): string =>
    (constants[constants[file.short()] as number] as string ?? "").replaceAll("/", ".");
  const attributes = (from: Reader): Map<string, Reader> =>
    new Map(from.list(() => [text(from), new Reader(from.take(from.int()))]));
  const member = (): Method => {
    const [flags, name, descriptor] = [file.short(), text(file), text(file)];
    const code = attributes(file).get("Code")?.skip(4);
    code?.skip(code.int()).skip(8 * code.short());
    const table = code && attributes(code).get("LineNumberTable");
    const [line] = table?.list(() => table.skip(2).short()) ?? [];
    return { name, parameters: parametersIn(descriptor), isStatic: !!(flags & STATIC), line };
  };

  file.skip(2);
  const name = className();
  const parents = [className(), ...file.list(className)];
  const [_fields, methods] = [file.list(member), file.list(member)];
  const source = attributes(file).get("SourceFile");
  return { name, parents, methods, source: source && text(source) };
}

/** By index: a text, or for a class the index of its name. */
function readConstants(file: Reader): (string | number)[] {
  const constants: (string | number)[] = [];
  const decoder = new TextDecoder();
  for (let index = 1, count = file.short(); index < count; index++) {
    const tag = file.take(1)[0]!;
    if (tag === TEXT) constants[index] = decoder.decode(file.take(file.short()));
    else if (tag === CLASS) constants[index] = file.short();
    else file.skip(SIZES[tag] ?? 4);
    if (tag === LONG || tag === DOUBLE) index++;
  }
  return constants;
}

const PRIMITIVES: Record<string, string> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
};

function parametersIn(descriptor: string): string {
  return typesIn(descriptor.slice(1, descriptor.indexOf(")"))).join(", ");
}

function typesIn(descriptors: string): string[] {
  return [...descriptors.matchAll(/(\[*)(?:L([^;]+);|(\w))/g)].map(([, depth, name, letter]) =>
    (name?.split(/[/.$]/).at(-1) ?? PRIMITIVES[letter!]) + "[]".repeat(depth!.length)
  );
}

/** Spells names from `Class.getName` as `Method.parameters` does. */
export function simpleParameters(names: string): string {
  return names.split(/, */)
    .map((name) => name.startsWith("[") ? typesIn(name)[0] : name.split(/[.$]/).at(-1)).join(", ");
}

class Reader {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  skip(length: number): this {
    this.#at += length;
    return this;
  }

  take(length: number): Uint8Array {
    if (this.#at + length > this.bytes.length) throw new RangeError("The class file is cut short.");
    return this.bytes.subarray(this.#at, this.#at += length);
  }

  short(): number {
    const [high, low] = this.take(2);
    return high! * 0x100 + low!;
  }

  int(): number {
    return this.short() * 0x10000 + this.short();
  }

  /** Items that follow their count. */
  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.short() }, read);
  }
}
