// Asks the compiler which mutants lie in code that `cfg` leaves out of the tests' build.
import { join } from "@std/path";
import type { Inspection, Job } from "../../../engine/runner.ts";
import type { Mutant } from "../../../model/mutant.ts";
import { childrenOf, field, type Node, nodesAround, parse } from "../../../syntax/tree.ts";
import { type Condition, conditionsIn } from "../syntax/conditions.ts";
import { attributesBefore, conditionsOf } from "../syntax/items.ts";
import { moduleOf } from "../syntax/modules.ts";
import { updateFileTimes } from "./freshness.ts";
import { prepare } from "./prepared.ts";

interface Question {
  mutant: Mutant;
  /** The root file of its crate. A crate is compiled with one set of options throughout. */
  root: string;
  conditions: Condition[];
}

/** Each crate gets an error under each mutant's conditions, and one under none as the control. */
export async function inspect(job: Job, mutants: Mutant[]): Promise<Inspection> {
  const questions = await questionsAbout(job, mutants);
  if (questions.length === 0) return new Map();
  const byRoot = Map.groupBy(questions, ({ root }) => root);
  for (const [root, own] of byRoot) {
    const errors = own.map(({ mutant: { id }, conditions }) =>
      `#[cfg(all(${conditions.map(spelled)}))] compile_error!("built ${id}");\n` +
      `compile_error!("asked ${id}");\n`
    );
    await Deno.writeTextFile(join(job.workspace.root, root), `\n${errors.join("")}`, {
      append: true,
    });
  }
  await updateFileTimes(job.workspace, [...byRoot.keys()]);
  const { results } = await prepare({
    ...job,
    workspace: { ...job.workspace, isHead: false },
    launcher: { ...job.launcher, print() {} },
  });
  const said = new Set(results.problems.map(({ message }) => message));
  return new Map(
    questions.filter(({ mutant: { id } }) => said.has(`asked ${id}`) && !said.has(`built ${id}`))
      .map(({ mutant }) => [mutant, "not built"]),
  );
}

async function questionsAbout({ head }: Job, mutants: Mutant[]): Promise<Question[]> {
  const questions: Question[] = [];
  for (const [path, inFile] of Map.groupBy(mutants, ({ edit }) => edit.path)) {
    const module = path.endsWith(".rs") && await moduleOf(path, head);
    if (!module) continue;
    const tree = await parse("rust", (await head.text(path))!);
    for (const mutant of inFile) {
      const around = nodesAround(tree.descendantForIndex(mutant.edit.start, mutant.edit.end));
      // An arm of a `match`, or a field, holds its attributes. Other nodes follow theirs.
      const attributes = around
        .flatMap((node) => [
          ...attributesBefore(node),
          ...childrenOf(node).filter(({ type }) =>
            type === "inner_attribute_item" ||
            (type === "attribute_item" && /^(match_arm|field_initializer)$/.test(node.type))
          ),
        ]);
      const conditions = [
        ...module.conditions,
        ...conditionsOf(attributes),
        ...around.flatMap((node) => branchOf(node, mutant)),
      ];
      if (conditions.length > 0) questions.push({ mutant, root: module.crate.root, conditions });
    }
  }
  return questions;
}

/** In `if cfg!(…)`, what must hold for the mutant to matter: its branch is taken, or it skips that. */
function branchOf(node: Node, { edit, replacement }: Mutant): Condition[] {
  const test = node.type === "if_expression" ? field(node, "condition") : undefined;
  if (test?.type !== "macro_invocation" || field(test, "macro")?.text !== "cfg") return [];
  const operands = conditionsIn(test.lastNamedChild ?? undefined);
  const isIn = (name: string): boolean => {
    const part = field(node, name);
    return !!part && part.startIndex <= edit.start && edit.end <= part.endIndex;
  };
  const forced = isIn("condition") && replacement;
  if (isIn("consequence") || forced === "false") return operands;
  return isIn("alternative") || forced === "true" ? [{ name: "not", operands }] : [];
}

function spelled({ name, value, operands }: Condition): string {
  if (value !== undefined) return `${name} = ${JSON.stringify(value)}`;
  return /^(all|any|not)$/.test(name) ? `${name}(${operands.map(spelled)})` : name;
}
