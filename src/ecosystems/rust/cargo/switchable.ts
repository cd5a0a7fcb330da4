// Rewrites a source file so that one build holds many mutants. A mutated function gets a copy of
// its body for each, and picks one at run time. Whole bodies are checked by the compiler apart
// from each other, so a copy builds just when the mutant alone would.
import {
  type Choice,
  RewrittenFile,
  type Subject,
} from "../../../engine/switching/rewritten_file.ts";
import type { SwitchFiles } from "../../../engine/switching/switch_files.ts";
import type { Mutant } from "../../../model/mutant.ts";
import { descendants, field, type Node, nodesAround } from "../../../syntax/tree.ts";
import { nameOf } from "../syntax/items.ts";
import { readSyntax } from "../syntax/modules.ts";
import { implementedType } from "../syntax/names.ts";
import { type Splice, splicedPart } from "../../../syntax/splice.ts";

/** A function's body, with the mutants in it. */
interface Body {
  start: number;
  end: number;
  arms: Arm[];
}

interface Arm extends Choice {
  /** Where the innermost block around it opens. A test that never gets there cannot notice it. */
  probe: number;
}

/** Mutants that cannot be switched are left out: those outside functions, or in a `const fn`. */
export function bodiesIn(text: string, choices: Choice[]): Promise<Body[]> {
  return readSyntax(text, (root) => {
    const bodies = new Map<number, Body>();
    for (const { mutant, number } of choices) {
      const around = nodesAround(root.descendantForIndex(mutant.edit.start, mutant.edit.end))
        .toReversed();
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

/**
 * Trips the lints that a mutant can trip only when it is alone, by leaving something unused. If
 * the project denies them, this does not build.
 */
const LINT_CHECK = "{ use self::{}; fn uncalled() {} let mut unread = 0; unread = 1; loop {} }";

export async function switchable(
  text: string,
  wanted: Choice[],
  files: SwitchFiles,
  checksLints: boolean,
): Promise<RewrittenFile> {
  const file = new RewrittenFile();
  let done = 0;
  for (const { start, end, arms } of await bodiesIn(text, wanted)) {
    const copy = (splices: Splice[]): string => splicedPart(text, start, end, splices);
    const shared = { choices: arms, isMutant: false };
    const probes = [...new Set(arms.map(({ probe }) => probe))];
    const markOf = (probe: number): number => arms.find((arm) => arm.probe === probe)!.number;
    const runtime = switchFunction(files.chosen, probes.map((at) => files.pathOf(markOf(at))));
    file.write(text.slice(done, start));
    file.write(`{\n${runtime}\nmatch redgreen_switch(0) {\n`, shared);
    for (const arm of arms) {
      file.writeMutant(`${arm.number} => ${copy([arm.mutant.edit])},\n`, arm, markOf(arm.probe));
    }
    if (checksLints) file.write(`0x7fff_ffff => ${LINT_CHECK}\n`, { choices: [], isMutant: false });
    const probed = probes.map((at, index) => (
      { start: at + 1, end: at + 1, text: ` let _ = redgreen_switch(${index + 1});` }
    ));
    file.write(`_ => ${copy(probed)}\n}}\n`, shared);
    done = end;
  }
  return file.write(text.slice(done));
}

/** The lint check is the only code that is written for no mutant. */
export function isLintCheck({ choices }: Subject): boolean {
  return choices.length === 0;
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
