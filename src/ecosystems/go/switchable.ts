// Writes all the mutants of a Go file into it at once, to be chosen among at run time.
//
// Each mutant gets a whole copy of its function, as a function literal of the same signature, so
// that it means what it would alone, and fails to compile where it would alone. The unmutated copy
// is called in the same way: a test that minds the extra frame already fails in the baseline.
import type { TextEdit } from "../../base/text_edit.ts";
import { type Choice, RewrittenFile } from "../../engine/switching/rewritten_file.ts";
import type { SwitchFiles } from "../../engine/switching/switch_files.ts";
import { type Splice, splicedPart } from "../../syntax/splice.ts";
import {
  childrenOf,
  descendants,
  field,
  type Node,
  nodesAround,
  parse,
} from "../../syntax/tree.ts";
import { namesDeclaredBy } from "./syntax/names.ts";

export async function switchable(
  source: string,
  wanted: Choice[],
  files: SwitchFiles,
): Promise<RewrittenFile> {
  const file = new RewrittenFile();
  const root = await parse("go", source);
  // After a `//line` directive, the compiler's errors could not be traced to their copies.
  const isTraceable = !root.hasError && !/^\/\/line |\/\*line /m.test(source);
  const all = wanted.filter(({ mutant }) => isTraceable && functionToCopy(root, mutant.edit));
  if (all.length === 0) return file.write(source);

  const name = `redgreen${all[0]!.number}`;
  const imports = ["os", "sync"].map((each) => `${name}${each} "${each}"`);
  let done = childrenOf(root)[0]!.endIndex;
  file.write(`${source.slice(0, done)}; import (${imports.join(";")})`);
  const inOrder = all.toSorted((a, b) => a.mutant.edit.start - b.mutant.edit.start);
  const byFunction = Map.groupBy(inOrder, ({ mutant }) => functionToCopy(root, mutant.edit)!.id);
  for (const choices of byFunction.values()) {
    const definition = functionToCopy(root, choices[0]!.mutant.edit)!;
    const body = field(definition, "body")!;
    const { renames, call } = forwardingOf(definition);
    const copy = (splices: Splice[]): string =>
      call(splicedPart(source, body.startIndex, body.endIndex, splices));
    file.write(
      `${splicedPart(source, done, body.startIndex, renames)}{ switch ${name}Chosen() {\n`,
    );
    for (const choice of choices) {
      const { number, mutant } = choice;
      file.writeMutant(`case ${number}: ${copy([mutant.edit])}\n`, choice, number);
    }
    const probes = choices.map((choice) => {
      const at = probePoint(root, choice.mutant.edit, body);
      const mark = JSON.stringify(files.pathOf(choice.number));
      return { start: at, end: at, text: `${name}Reach(${all.indexOf(choice)}, ${mark}); ` };
    });
    file.write(`default: ${copy(probes)}\n`, { choices, isMutant: false }).write("}}");
    done = body.endIndex;
  }
  return file.write(`${source.slice(done)}\n${runtime(name, all.length, files)}`);
}

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];

/** The outermost function around an edit, if a copy of that can stand in for the mutant. */
function functionToCopy(root: Node, edit: TextEdit): Node | undefined {
  const definition = nodesAt(root, edit).findLast(({ type }) => FUNCTIONS.includes(type));
  const body = field(definition, "body");
  if (!body || edit.start <= body.startIndex || edit.end >= body.endIndex) return undefined;
  // `recover` works only in the very function that was deferred.
  const recovers = descendants(body, "identifier").some((name) =>
    name.text === "recover" &&
    nodesAround(name).find(({ type }) => FUNCTIONS.includes(type))!.id === definition!.id
  );
  return recovers || mayLeaveImportUnused(root, edit) ? undefined : definition;
}

/** That would not compile, but here the other copies keep the import in use. */
function mayLeaveImportUnused(root: Node, { start, end, text }: TextEdit): boolean {
  const qualifiersIn = (node: Node): Node[] =>
    descendants(node, ["selector_expression", "qualified_type"]).map((each) => each.firstChild!);
  const isReplaced = ({ startIndex }: Node): boolean => start <= startIndex && startIndex < end;
  const lost = qualifiersIn(root.descendantForIndex(start, end)!)
    .filter((name) => isReplaced(name) && !text.includes(`${name.text}.`));
  return lost.some((name) =>
    !qualifiersIn(root).some((other) => !isReplaced(other) && other.text === name.text)
  );
}

/** The function's parameters get new names, as one called `url` would hide the type `url.URL`. */
function forwardingOf(definition: Node): { renames: Splice[]; call(body: string): string } {
  const rename = ({ startIndex: start, endIndex: end }: Node, text: string): Splice => (
    { start, end, text }
  );
  const named = ["receiver", "parameters"].flatMap((list) => childrenOf(field(definition, list)))
    .filter((group) => field(group, "name"));
  const inputs = named.flatMap(namesDeclaredBy).map((each, index) =>
    rename(each, `redgreen_${index}`)
  );
  const result = field(definition, "result");
  const outputs = result?.type === "parameter_list" ? childrenOf(result) : [];
  const spread = named.at(-1)?.type === "variadic_parameter_declaration" ? "..." : "";
  const signature = `func(${named.map(({ text }) => text).join(", ")}) ${result?.text ?? ""}`;
  const args = `${inputs.map(({ text }) => text).join(", ")}${spread}`;
  return {
    renames: [...inputs, ...outputs.flatMap(namesDeclaredBy).map((each) => rename(each, "_"))],
    call: (body) => `${result ? "return " : ""}${signature} ${body}(${args})`,
  };
}

/** Before the innermost statement around an edit. A `goto` would jump past one before a label. */
function probePoint(root: Node, edit: TextEdit, body: Node): number {
  const statement = nodesAt(root, edit).find(({ parent }) => parent?.type === "statement_list");
  return statement && statement.type !== "labeled_statement"
    ? statement.startIndex
    : body.startIndex + 1;
}

function nodesAt(root: Node, { start, end }: TextEdit): Node[] {
  return nodesAround(root.descendantForIndex(start, end)!);
}

/** Its state needs no initializer, as another variable's may call a mutated function first. */
function runtime(name: string, size: number, { chosen }: SwitchFiles): string {
  return `
var ${name} struct {
	chosen  int
	read    ${name}sync.Once
	reached [${size}]${name}sync.Once
}

var _ = ${name}Chosen()

func ${name}Chosen() int {
	${name}.read.Do(func() {
		info, err := ${name}os.Stat(${JSON.stringify(chosen)})
		if err != nil {
			panic(err)
		}
		${name}.chosen = int(info.Size())
	})
	return ${name}.chosen
}

func ${name}Reach(index int, mark string) {
	if ${name}.chosen != 0 {
		return
	}
	${name}.reached[index].Do(func() {
		if err := ${name}os.WriteFile(mark, nil, 0666); err != nil {
			panic(err)
		}
	})
}
`;
}
