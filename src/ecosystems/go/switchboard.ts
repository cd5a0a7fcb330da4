// Writes all the mutants of a Go file into it at once, to be chosen among at run time.
//
// Each mutant gets a whole copy of its function, as a function literal of the same signature, so
// that it means what it would alone, and fails to compile where it would alone. The unmutated copy
// is called in the same way: a test that minds the extra frame already fails in the baseline.
import { applyEdit, type TextEdit } from "../../base/text_edit.ts";
import { childrenOf, descendants, field, type Node } from "../../syntax/tree.ts";
import { namesDeclaredBy } from "./syntax/names.ts";

/** A mutant under the number that chooses it. 0 chooses none. */
export interface Choice {
  number: number;
  edit: TextEdit;
}

/** The files through which a test binary talks to us. A subprocess of it finds them too. */
export interface Wires {
  /** Holds the number of the mutant to run. */
  chosen: string;
  /** Gets the number of each mutant that an unmutated run comes to. */
  reached: string;
}

export interface Switchboard {
  text: string;
  /** The lines of each copy. An unmutated copy has the numbers of all its function's mutants. */
  copies: { numbers: number[]; isMutant: boolean; firstLine: number; lastLine: number }[];
}

const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];

/** The outermost function around an edit, if a copy of that can stand in for the mutant. */
export function hostOf(root: Node, edit: TextEdit): Node | undefined {
  const host = ancestorsAt(root, edit).findLast(({ type }) => FUNCTIONS.includes(type));
  const body = field(host, "body");
  if (!body || edit.start <= body.startIndex || edit.end >= body.endIndex) return undefined;
  // `recover` works only in the very function that was deferred.
  const recovers = descendants(body, "identifier").some((name) =>
    name.text === "recover" &&
    ancestorsOf(name).find(({ type }) => FUNCTIONS.includes(type))!.id === host!.id
  );
  return recovers || mayOrphanImport(root, edit) ? undefined : host;
}

/** That would not compile, but here the other copies keep the import in use. */
function mayOrphanImport(root: Node, { start, end, text }: TextEdit): boolean {
  const qualifiersIn = (node: Node): Node[] =>
    descendants(node, ["selector_expression", "qualified_type"]).map((each) => each.firstChild!);
  const isReplaced = ({ startIndex }: Node): boolean => start <= startIndex && startIndex < end;
  const lost = qualifiersIn(root.descendantForIndex(start, end)!)
    .filter((name) => isReplaced(name) && !text.includes(`${name.text}.`));
  return lost.some((name) =>
    !qualifiersIn(root).some((other) => !isReplaced(other) && other.text === name.text)
  );
}

/** Every choice must have a host. */
export function switchboardOf(
  root: Node,
  source: string,
  all: Choice[],
  wires: Wires,
): Switchboard {
  const name = `redgreen${all[0]!.number}`;
  const board: Switchboard = { text: "", copies: [] };
  let line = 1;
  const write = (text: string): void => {
    board.text += text;
    line += text.split("\n").length - 1;
  };

  let done = childrenOf(root)[0]!.endIndex;
  write(source.slice(0, done));
  write(
    `; import (${["os", "strconv", "sync"].map((each) => `${name}${each} "${each}"`).join(";")})`,
  );
  const inOrder = all.toSorted((a, b) => a.edit.start - b.edit.start);
  for (const choices of Map.groupBy(inOrder, ({ edit }) => hostOf(root, edit)!.id).values()) {
    const host = hostOf(root, choices[0]!.edit)!;
    const body = field(host, "body")!;
    const { renames, call } = forwardingOf(host);
    const copy = (label: string, edits: TextEdit[], numbers: number[]): void => {
      const firstLine = line;
      write(`${label}: ${call(edited(source, body.startIndex, body.endIndex, edits))}\n`);
      board.copies.push({ numbers, isMutant: label !== "default", firstLine, lastLine: line - 1 });
    };
    write(`${edited(source, done, body.startIndex, renames)}{ switch ${name}Chosen() {\n`);
    for (const { number, edit } of choices) copy(`case ${number}`, [edit], [number]);
    const probes = choices.map((choice) => {
      const at = probePoint(root, choice.edit, body);
      const text = `${name}Reach(${all.indexOf(choice)}, "${choice.number}\\n"); `;
      return { ...choice.edit, start: at, end: at, text };
    });
    copy("default", probes, choices.map(({ number }) => number));
    write("}}");
    done = body.endIndex;
  }
  write(`${source.slice(done)}\n${runtime(name, all.length, wires)}`);
  return board;
}

/** The host's parameters get new names, as one called `url` would hide the type `url.URL`. */
function forwardingOf(host: Node): { renames: TextEdit[]; call(body: string): string } {
  const rename = ({ startIndex: start, endIndex: end }: Node, text: string): TextEdit => (
    { path: "", start, end, text }
  );
  const named = ["receiver", "parameters"].flatMap((list) => childrenOf(field(host, list)))
    .filter((group) => field(group, "name"));
  const inputs = named.flatMap(namesDeclaredBy).map((each, index) =>
    rename(each, `redgreen_${index}`)
  );
  const result = field(host, "result");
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
  const statement = ancestorsAt(root, edit).find(({ parent }) => parent?.type === "statement_list");
  return statement && statement.type !== "labeled_statement"
    ? statement.startIndex
    : body.startIndex + 1;
}

function edited(source: string, from: number, to: number, edits: TextEdit[]): string {
  return edits.toSorted((a, b) => b.start - a.start).reduce(
    (text, edit) => applyEdit(text, { ...edit, start: edit.start - from, end: edit.end - from }),
    source.slice(from, to),
  );
}

function ancestorsAt(root: Node, { start, end }: TextEdit): Node[] {
  return ancestorsOf(root.descendantForIndex(start, end)!);
}

/** Innermost first, from the node itself. */
function ancestorsOf(node: Node): Node[] {
  const found: Node[] = [];
  for (let at: Node | null = node; at; at = at.parent) found.push(at);
  return found;
}

/** Its state needs no initializer, as another variable's may call a mutated function first. */
function runtime(name: string, size: number, { chosen, reached }: Wires): string {
  return `
var ${name} struct {
	chosen  int
	read    ${name}sync.Once
	reached [${size}]${name}sync.Once
}

var _ = ${name}Chosen()

func ${name}Chosen() int {
	${name}.read.Do(func() {
		text, _ := ${name}os.ReadFile(${JSON.stringify(chosen)})
		number, err := ${name}strconv.Atoi(string(text))
		if err != nil {
			panic(err)
		}
		${name}.chosen = number
	})
	return ${name}.chosen
}

func ${name}Reach(index int, number string) {
	if ${name}.chosen != 0 {
		return
	}
	${name}.reached[index].Do(func() {
		file, err := ${name}os.OpenFile(${
    JSON.stringify(reached)
  }, ${name}os.O_WRONLY|${name}os.O_APPEND, 0)
		if err == nil {
			_, err = file.WriteString(number)
			file.Close()
		}
		if err != nil {
			panic(err)
		}
	})
}
`;
}
