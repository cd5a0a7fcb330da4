// Writes docs/report.schema.json from the types in src/model/report.ts, as `deno doc` reads them.
import { join } from "@std/path";
import { ROOT, run } from "./tools.ts";

export const SCHEMA_FILE = join(ROOT, "docs", "report.schema.json");

export interface Schema {
  [keyword: string]: unknown;
  properties?: Record<string, Schema>;
  enum?: unknown[];
}

type Type =
  | { kind: "keyword"; value: string }
  | { kind: "literal"; value: { string?: string; number?: number } }
  | { kind: "union"; value: Type[] }
  | { kind: "array"; value: Type }
  | { kind: "typeLiteral"; value: Shape }
  | Reference;

interface Reference {
  kind: "typeRef";
  value: { typeName: string; typeParams?: Type[] };
}

interface Documented {
  jsDoc?: { doc: string };
}

interface Property extends Documented {
  name: string;
  optional?: boolean;
  tsType: Type;
}

interface Shape {
  properties?: Property[];
  extends?: Reference[];
}

interface Declaration extends Documented {
  def: Shape & { tsType?: Type };
}

interface ModuleDocs {
  symbols: { name: string; declarations: Declaration[] }[];
}

class Translator {
  readonly definitions: Record<string, Schema> = {};

  constructor(private readonly module: ModuleDocs) {}

  named(name: string): Schema {
    const { def, jsDoc } = this.#declaration(name);
    return described({ jsDoc }, def.tsType ? this.#type(def.tsType) : this.#object(def));
  }

  #declaration(name: string): Declaration {
    const found = this.module.symbols.find((symbol) => symbol.name === name);
    if (!found) throw new Error(`Cannot translate ${name}: export it from report.ts.`);
    return found.declarations[0]!;
  }

  #type(type: Type): Schema {
    switch (type.kind) {
      case "keyword":
        return { type: type.value };
      case "literal":
        return { enum: [type.value.string ?? type.value.number] };
      case "array":
        return { type: "array", items: this.#type(type.value) };
      case "typeLiteral":
        return this.#object(type.value);
      case "typeRef":
        return this.#reference(type);
      case "union": {
        const parts = type.value.map((part) => this.#type(part));
        return parts.every((part) => part.enum)
          ? { enum: parts.flatMap((part) => part.enum!) }
          : { anyOf: parts };
      }
      default:
        throw new Error(`Cannot translate ${JSON.stringify(type)}: teach this script to.`);
    }
  }

  #reference({ value: { typeName, typeParams: [first, second] = [] } }: Reference): Schema {
    if (typeName === "Record") return { type: "object", additionalProperties: this.#type(second!) };
    if (typeName === "Pick") {
      const picked = this.#type(second!).enum!;
      const all = this.#properties({ extends: [first as Reference] });
      return this.#object({ properties: all.filter(({ name }) => picked.includes(name)) });
    }
    this.definitions[typeName] ??= this.named(typeName);
    return { $ref: `#/$defs/${typeName}` };
  }

  /** Other fields stay allowed, so that a newer report fits an older schema. */
  #object(shape: Shape): Schema {
    const properties = this.#properties(shape);
    return {
      type: "object",
      required: properties.filter(({ optional }) => !optional).map(({ name }) => name),
      properties: Object.fromEntries(
        properties.map((each) => [each.name, described(each, this.#type(each.tsType))]),
      ),
    };
  }

  #properties({ properties = [], extends: bases = [] }: Shape): Property[] {
    const shapes = bases.map(({ value }) => this.#declaration(value.typeName).def);
    return [...shapes.flatMap((shape) => this.#properties(shape)), ...properties];
  }
}

function described({ jsDoc }: Documented, schema: Schema): Schema {
  return jsDoc ? { description: jsDoc.doc.replace(/\s+/g, " ").trim(), ...schema } : schema;
}

export async function reportSchema(): Promise<Schema> {
  const args = ["doc", "--json", join(ROOT, "src", "model", "report.ts")];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  const [module] = Object.values<ModuleDocs>(JSON.parse(new TextDecoder().decode(stdout)).nodes);
  const translator = new Translator(module!);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "redgreen report",
    ...translator.named("Report"),
    $defs: translator.definitions,
  };
}

if (import.meta.main) {
  await Deno.writeTextFile(SCHEMA_FILE, JSON.stringify(await reportSchema(), null, 2));
  await run([Deno.execPath(), "fmt", "-q", SCHEMA_FILE]);
}
