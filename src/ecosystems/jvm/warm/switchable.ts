// Writes all the mutants of a Java file into it at once, to be chosen among at run time.
//
// Each mutant gets a whole copy of the body that holds it, so that it means what it would alone, and
// fails to compile where it would alone. The code holds no path, so any workspace can use its build.
import type { TextEdit } from "../../../base/text_edit.ts";
import { type Choice, RewrittenFile } from "../../../engine/switching/rewritten_file.ts";
import type { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import { type Splice, splicedPart } from "../../../syntax/splice.ts";
import {
  childrenOf,
  descendants,
  field,
  type Node,
  nodesAround,
  parse,
} from "../../../syntax/tree.ts";
import { hasModifier } from "../syntax/annotations.ts";

/** A method has room for 64 KB of bytecode, which takes more characters than this to write. */
const MOST_COPIED = 100_000;

/** Tells switched code where its files are. Without it that code throws, and never runs unmutated. */
export function environmentFor({ chosen, marks }: SwitchFiles): Record<string, string> {
  return { REDGREEN_CHOSEN: chosen, REDGREEN_MARKS: marks };
}

export async function switchable(source: string, wanted: Choice[]): Promise<RewrittenFile> {
  const file = new RewrittenFile();
  const root = await parse("java", source);
  const sites = wanted.flatMap((choice) => {
    const site = root.hasError ? undefined : siteOf(root, choice.mutant.edit);
    return site ? { site, choice } : [];
  }).toSorted((a, b) => a.site.startIndex - b.site.startIndex);
  if (sites.length === 0) return file.write(source);

  const name = `Redgreen${sites[0]!.choice.number}`;
  let done = 0;
  for (const group of Map.groupBy(sites, ({ site }) => site.id).values()) {
    const { site } = group[0]!;
    const room = Math.floor(MOST_COPIED / site.text.length);
    const choices = group.slice(0, room).map(({ choice }) => choice);
    if (choices.length === 0) continue;
    const isBody = BODIES.includes(site.type);
    const start = isBody ? startOfStatements(site) : site.startIndex;
    file.write(`${source.slice(done, start)}\n`);
    (isBody ? writeBodies : writeValues)(file, { source, site, start, name }, choices);
    done = site.endIndex;
  }
  const highest = Math.max(...sites.map(({ choice }) => choice.number));
  return file.write(`${source.slice(done)}\n${runtime(name, highest)}`);
}

/** The code that is copied: from `start` to the end of `site`. `name` is that of the runtime. */
interface Place {
  source: string;
  site: Node;
  start: number;
  name: string;
}

function writeBodies(file: RewrittenFile, place: Place, choices: Choice[]): void {
  const { source, site, start, name } = place;
  const copy = (splices: Splice[]): string => splicedPart(source, start, site.endIndex, splices);
  for (const choice of choices) {
    const { number, mutant } = choice;
    const code = `if (${name}.CHOSEN == ${number}) { ${copy([mutant.edit])} else\n`;
    file.writeMutant(code, choice, number);
  }
  const probes = choices.map(({ number, mutant }) => {
    const at = statementAround(site, mutant.edit).startIndex;
    return { start: at, end: at, text: `${name}.reach(${number}); ` };
  });
  file.write(`{ ${copy(probes)} }\n`, { choices, isMutant: false });
}

/** A choice between values is typed more strictly than one, so an error here is no mutant's own. */
function writeValues(file: RewrittenFile, place: Place, choices: Choice[]): void {
  const { source, site, start, name } = place;
  const declarator = site.parent!;
  const type = field(declarator.parent, "type")!.text +
    (field(declarator, "dimensions")?.text ?? "");
  const copy = (splices: Splice[]): string =>
    (site.type === "array_initializer" ? `new ${type} ` : "") +
    splicedPart(source, start, site.endIndex, splices);
  for (const choice of choices) {
    const { number, mutant } = choice;
    const code = `${name}.reach(${number}) == ${number} ? (${copy([mutant.edit])}) :\n`;
    file.write(code, { choices: [choice], isMutant: false }).marks.set(number, number);
  }
  file.write(`(${copy([])})\n`, { choices, isMutant: false });
}

const BODIES = ["block", "constructor_body"];
const FIELDS = ["field_declaration", "constant_declaration"];

/** The outermost body or field's value around an edit, if a copy of that can be the mutant. */
function siteOf(root: Node, edit: TextEdit): Node | undefined {
  const isValue = ({ id, parent }: Node): boolean =>
    field(parent, "value")?.id === id && FIELDS.includes(parent!.parent?.type ?? "");
  const site = nodesAt(root, edit).findLast((node) => BODIES.includes(node.type) || isValue(node));
  if (!site) return undefined;
  if (isValue(site)) return mayBeConstant(site) ? undefined : site;
  return edit.start >= startOfStatements(site) ? site : undefined;
}

/** The compiler copies a constant to its users, and some of them accept nothing else. */
function mayBeConstant(value: Node): boolean {
  const declaration = value.parent!.parent!;
  return (declaration.type === "constant_declaration" || hasModifier(declaration, "final")) &&
    /^([a-z]+|(java\.lang\.)?String)$/.test(field(declaration, "type")!.text) &&
    descendants(value, ["method_invocation", "object_creation_expression", "array_initializer"])
        .length === 0;
}

/** A call of another constructor cannot stand in a branch. */
function startOfStatements(body: Node): number {
  const call = childrenOf(body).find(({ type }) => type === "explicit_constructor_invocation");
  return call?.endIndex ?? body.startIndex + 1;
}

function statementAround(body: Node, edit: TextEdit): Node {
  return nodesAt(body, edit).find(({ type, parent }) =>
    [...BODIES, "switch_block_statement_group"].includes(parent!.type) &&
    !/^(switch_label|explicit_constructor_invocation)$/.test(type)
  )!;
}

function nodesAt(root: Node, { start, end }: TextEdit): Node[] {
  return nodesAround(root.descendantForIndex(start, end)!);
}

/** It is loaded anew with the project's classes, and so reads the choice once for each run. */
function runtime(name: string, highest: number): string {
  return `
final class ${name} {
  static final long CHOSEN = new java.io.File(System.getenv("REDGREEN_CHOSEN")).length();
  private static final String[] SEEN = new String[${highest + 1}];

  private ${name}() {}

  static long reach(int mark) {
    String watch = CHOSEN == 0 ? System.getProperty("redgreen.watch", "") : null;
    if (watch != null && !watch.equals(SEEN[mark])) {
      SEEN[mark] = watch;
      try {
        new java.io.File(System.getenv("REDGREEN_MARKS"), String.valueOf(mark)).createNewFile();
      } catch (java.io.IOException error) {
        throw new IllegalStateException(error);
      }
    }
    return CHOSEN;
  }
}
`;
}
