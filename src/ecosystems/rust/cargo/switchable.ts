// Rewrites a source file so that one build holds many mutants. A mutated function gets a copy of
// its body for each, and picks one at run time. Whole bodies are checked by the compiler apart
// from each other, so a copy builds just when the mutant alone would.
import { join } from "@std/path";
import type { Mutant } from "../../../model/mutant.ts";
import { descendants, field, type Node } from "../../../syntax/tree.ts";
import { nameOf } from "../syntax/items.ts";
import { readSyntax } from "../syntax/modules.ts";
import { implementedType } from "../syntax/names.ts";
import { type Splice, spliced } from "../../../syntax/splice.ts";

/** A function's body, with the mutants in it. */
export interface Body {
  start: number;
  end: number;
  arms: Arm[];
}

export interface Arm {
  mutant: Mutant;
  /** What the switch is set to for it, from 1. */
  number: number;
  /** Where the innermost block around it opens. A test that never gets there cannot notice it. */
  probe: number;
}

/** How the tests and redgreen talk. Files also reach a subprocess that has no environment. */
export interface Wires {
  /** Its length is the number of the chosen mutant. */
  switchFile: string;
  /** Gets a file for each probe that was passed. */
  marks: string;
}

/** Lines of the rewritten file, from 1, and what an error in them is about. */
export interface Region {
  firstLine: number;
  lastLine: number;
  body: Body;
  subject?: Arm | "canary";
}

/** Mutants that cannot be switched are left out: those outside functions, or in a `const fn`. */
export function bodiesIn(text: string, numbered: Omit<Arm, "probe">[]): Promise<Body[]> {
  return readSyntax(text, (root) => {
    const bodies = new Map<number, Body>();
    for (const { mutant, number } of numbered) {
      const around = nodesAround(root.descendantForIndex(mutant.edit.start, mutant.edit.end));
      const depth = around.findIndex(({ type }) => type === "function_item");
      const body = field(around[depth], "body");
      if (!body || around[depth + 1]?.id !== body.id || !canSwitch(around[depth]!)) continue;
      const { startIndex: start, endIndex: end } = body;
      const probe = probeFor(mutant, around.slice(depth + 1));
      if (!bodies.has(start)) bodies.set(start, { start, end, arms: [] });
      bodies.get(start)!.arms.push({ mutant, number, probe });
    }
    return [...bodies.values()].sort((a, b) => a.start - b.start);
  });
}

/** Outermost first. */
function nodesAround(node: Node | null): Node[] {
  return node ? [...nodesAround(node.parent), node] : [];
}

function canSwitch(definition: Node): boolean {
  const modifiers = definition.children.find((child) => child?.type === "function_modifiers");
  const result = field(definition, "return_type");
  const ownTypes = descendants(definition, ["struct_item", "enum_item"]).map(nameOf);
  // Behind `impl Trait`, each copy would return a type of its own. An `impl` in a body is global,
  // so its copies clash unless each has its own type.
  return !modifiers?.children.some((word) => word?.type === "const") &&
    !(result && descendants(result, "abstract_type").length > 0) &&
    descendants(definition, "impl_item").every((each) =>
      ownTypes.includes(implementedType(each))
    ) &&
    descendants(definition, "inner_attribute_item").length === 0;
}

/** What is inside these may be evaluated by the compiler, where no probe can stand. */
const MAYBE_CONSTANT = /_item$|_type$|^(const_block|array_expression|type_arguments)$/;

function probeFor({ edit }: Mutant, around: Node[]): number {
  const barrier = around.findIndex(({ type }) => MAYBE_CONSTANT.test(type));
  const block = around.slice(0, barrier === -1 ? undefined : barrier).findLast((node) =>
    node.type === "block" && node.firstChild?.type === "{" && node.startIndex < edit.start
  );
  return (block ?? around[0]!).startIndex;
}

export function markOf(body: Body, { probe }: Pick<Arm, "probe">): string {
  return String(body.arms.find((arm) => arm.probe === probe)!.number);
}

/**
 * Trips the lints that a mutant can trip only when it is alone, by leaving something unused. If
 * the project denies them, this does not build.
 */
const CANARY = "{ use self::{}; fn uncalled() {} let mut unread = 0; unread = 1; loop {} }";

export function switchable(
  text: string,
  bodies: Body[],
  wires: Wires,
  withCanary: boolean,
): { text: string; regions: Region[] } {
  const regions: Region[] = [];
  let result = "";
  let line = 1;
  const write = (code: string, about?: Pick<Region, "body" | "subject">): void => {
    const firstLine = line;
    result += code;
    line += code.split("\n").length - 1;
    if (about) regions.push({ ...about, firstLine, lastLine: line - 1 });
  };
  let done = 0;
  for (const body of bodies) {
    const copy = (splices: Splice[]): string =>
      spliced(
        text.slice(body.start, body.end),
        splices.map((each) => ({
          ...each,
          start: each.start - body.start,
          end: each.end - body.start,
        })),
      );
    const probes = [...new Set(body.arms.map(({ probe }) => probe))];
    const marks = probes.map((probe) => join(wires.marks, markOf(body, { probe })));
    write(text.slice(done, body.start));
    write(`{\n${switchFunction(wires.switchFile, marks)}\nmatch redgreen_switch(0) {\n`, { body });
    for (const arm of body.arms) {
      write(`${arm.number} => ${copy([arm.mutant.edit])},\n`, { body, subject: arm });
    }
    if (withCanary) write(`0x7fff_ffff => ${CANARY}\n`, { body, subject: "canary" });
    const probed = probes.map((at, index) => (
      { start: at + 1, end: at + 1, text: ` let _ = redgreen_switch(${index + 1});` }
    ));
    write(`_ => ${copy(probed)}\n}}\n`, { body });
    done = body.end;
  }
  return { text: result + text.slice(done), regions };
}

/**
 * It must build in every edition, without `std` or a prelude, and must not allocate. Probe 0 is
 * the function's entry. Where the files are out of reach it aborts, so that the baseline fails.
 */
function switchFunction(switchFile: string, marks: string[]): string {
  const paths = [`${switchFile}-read`, ...marks].map((path) => JSON.stringify(path));
  const atomic = "host::sync::atomic";
  return `fn redgreen_switch(probe: usize) -> usize {
  extern crate std as host;
  static CHOSEN: ${atomic}::AtomicUsize = ${atomic}::AtomicUsize::new(0);
  static PASSED: [${atomic}::AtomicBool; ${paths.length}] =
    [${paths.map(() => `${atomic}::AtomicBool::new(false)`).join(", ")}];
  let order = ${atomic}::Ordering::SeqCst;
  if !PASSED[probe].load(order) {
    if host::fs::File::create([${paths.join(", ")}][probe]).is_err() { host::process::abort() }
    let switch = host::fs::metadata(${JSON.stringify(switchFile)});
    CHOSEN.store(switch.unwrap_or_else(|_| host::process::abort()).len() as usize, order);
    PASSED[probe].store(true, order);
  }
  CHOSEN.load(order)
}`;
}
