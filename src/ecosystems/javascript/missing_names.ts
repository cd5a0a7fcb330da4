// Tells when an error only says that test code asked for something that does not exist.
import { stripAnsiCode } from "@std/fmt/colors";
import { fromFileUrl, join } from "@std/path";
import { extname } from "@std/path/posix";
import { isFile } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Job } from "../../engine/runner.ts";
import { namesRefusedIn } from "../../model/refusals.ts";
import type { Position, Problem } from "../../model/results.ts";
import {
  contains,
  descendants,
  LARGEST_PARSED_FILE,
  lineOf,
  type Node,
  nodesAround,
  parse,
} from "../../syntax/tree.ts";
import { kinds } from "./conventions.ts";
import type { ThrownError } from "./events.ts";
import { declarations } from "./syntax/declarations.ts";
import { GRAMMARS } from "./syntax/grammars.ts";
import { type Import, importsIn, reexportedIn } from "./syntax/imports.ts";
import { stringsIn, textOf } from "./syntax/literals.ts";
import { nodeAt, runsOnLoading, statementAround } from "./syntax/loading.ts";
import { moduleName, resolveRelative, specifierOf, specifiersIn } from "./syntax/modules.ts";
import { variablesUsed } from "./syntax/names.ts";

const NOT_CALLABLE = /([\w$]+)\)? is not a (?:function|constructor)/;
/** What `spyOn` and a mock's factory say. */
const NOT_THERE =
  /(?:[Pp]roperty [`"']?|spy the |<spyOn\w*> : |^)([\w$]+)(?:[`"']|\(\) method)? (?:(?:property )?does not exist|is not defined on the object|property because)/;
const NO_EXPORT = /(?:[Ee]xport named|[Nn]amed export) ['"]([\w$]+)['"]/;
const NO_MODULE =
  /(?:Cannot find module|Module not found|Failed to resolve import|Could not locate module|Failed to load url) ['"]?([^'"\s]+)/;
const TYPE_ERROR = /^(.+?)(?::(\d+):(\d+) - |\((\d+),(\d+)\): )error TS\d+/m;

const FRAME = /^\s*at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/;

type Frame = Required<Position>;

/** Reads the workspace as it is for this run, which may be without the fix. */
export class MissingNames {
  readonly #roots = new Map<string, Promise<Node | undefined>>();

  constructor(private readonly job: Job) {}

  /** The name that a failed test asked for in vain. */
  async behind(error: ThrownError): Promise<string | undefined> {
    if (this.job.workspace.isHead) return undefined;
    const message = stripAnsiCode(error.message);
    const [frame] = this.#frames(error.stack);
    const root = frame && this.#isTestCode(frame.file) ? await this.#parsed(frame.file) : undefined;
    if (!frame || !root) return undefined;
    const statement = statementAt(root, frame.line);
    const absent = NO_MODULE.exec(message)?.[1];
    if (absent) return moduleName(absent);
    const variables = variablesUsed(statement);
    const imports = importsIn(root);
    const lacked = await this.#lackedIn(frame.file, root, statement);
    if (lacked) return lacked;
    const name = (NOT_CALLABLE.exec(message) ?? NOT_THERE.exec(message))?.[1];
    // A variable of the test's own is no such name: it holds whatever the old code returned.
    const askedFor = [
      ...imports.filter(({ local }) => variables.includes(local)).map(({ imported }) => imported),
      ...descendants(statement, "property_identifier").map(({ text }) => text),
      ...stringsIn(statement),
    ];
    return askedFor.find((each) => each === name);
  }

  /** Where a test file that did not load asks for what is missing, so that it can be pruned. */
  async placeOf(error: ThrownError, file: string): Promise<Problem["at"]> {
    const root = this.job.workspace.isHead ? undefined : await this.#parsed(file);
    if (!root) return undefined;
    const message = stripAnsiCode(error.message);
    const [, path, ...numbers] = TYPE_ERROR.exec(message) ?? [];
    const [line, column] = numbers.filter(Boolean).map(Number);
    if (path && line) return file.endsWith(path.trim()) ? { file, line, column } : undefined;
    const name = NO_EXPORT.exec(message)?.[1];
    const absent = NO_MODULE.exec(message)?.[1];
    const asking = name
      ? importsIn(root).find(({ imported }) => imported === name)?.node
      : absent && specifiersIn(root).find((node) => this.#isAbsent(file, textOf(node), absent));
    return asking ? { file, line: lineOf(asking) } : undefined;
  }

  /** The test code that ran as a file loaded, if what it called threw. An import is no such call. */
  async throwerOf(error: ThrownError): Promise<{ at: Frame; missingName?: string } | undefined> {
    if (TYPE_ERROR.test(stripAnsiCode(error.message))) return undefined;
    for (const at of this.#frames(error.stack).filter(({ file }) => this.#isTestCode(file))) {
      const root = await this.#parsed(at.file);
      if (!root) return undefined;
      const node = nodeAt(root, at.line, at.column);
      const place = { path: at.file, files: this.job.head, allTestCode: true };
      const parts = await declarations(root, place);
      const statement = statementAround(node);
      const isImport = statement.type === "import_statement" ||
        nodesAround(node).some((each) => each.type === "call_expression" && specifierOf(each));
      if (isImport || !statement.parent) return undefined;
      if (!runsOnLoading(node, parts)) continue;
      // Of `test.each(rows)(title, body)`, only the rows have run.
      const table = nodesAround(node).find(({ type, parent }) =>
        type === "arguments" && parent?.parent?.type === "call_expression" &&
        contains(statement, parent)
      );
      const lacked = await this.#lackedIn(at.file, root, table ?? statement);
      return { at, missingName: await this.behind(error) ?? lacked };
    }
  }

  /** An export that some code takes, and that its module does not have. */
  async #lackedIn(file: string, root: Node, code: Node): Promise<string | undefined> {
    const variables = variablesUsed(code);
    for (const each of importsIn(root)) {
      for (const name of namesTaken(each, code, variables)) {
        if (await this.#lacks(file, each, name)) return name;
      }
    }
  }

  /** Of the names that an error refuses as unknown, those that the project's code did not give. */
  async refusedIn(error: ThrownError): Promise<string[] | undefined> {
    const refused = namesRefusedIn(stripAnsiCode(error.message));
    if (refused.length === 0) return undefined;
    const own = new Set<string>();
    for (const { file, line } of this.#frames(error.stack)) {
      const root = this.#isTestCode(file) ? undefined : await this.#parsed(file);
      for (const word of root ? statementAt(root, line).text.split(/[^\w$-]+/) : []) own.add(word);
    }
    return refused.filter((name) => !own.has(name));
  }

  /** The message names the module as it was written, or as the path that it would have. */
  #isAbsent(file: string, specifier: string, absent: string): boolean {
    const isSame = specifier === absent ||
      (specifier.startsWith(".") &&
        moduleName(specifier) === moduleName(absent.replaceAll("\\", "/")));
    return isSame && this.#resolve(file, specifier) === undefined;
  }

  /** True only if neither the module nor any that it passes on so much as spells the name. */
  async #lacks(importer: string, { specifier }: Import, name: string): Promise<boolean> {
    const providers = new Set([this.#resolve(importer, specifier)]);
    if (providers.has(undefined)) return await this.#onlyFixSpells(specifier, name);
    for (const provider of providers) {
      const root = provider === undefined ? undefined : await this.#parsed(provider);
      if (!root || root.text.split(/[^\w$]+/).includes(name)) return false;
      for (const each of reexportedIn(root)) providers.add(this.#resolve(provider!, each));
    }
    return true;
  }

  /** Behind an alias or a package's name, a module can only be told by what it is called. */
  async #onlyFixSpells(specifier: string, name: string): Promise<boolean> {
    const spells = (text = ""): boolean => text.split(/[^\w$]+/).includes(name);
    const { fix, head } = this.job;
    for (const { path } of fix.filter(({ path }) => moduleName(path) === moduleName(specifier))) {
      if (spells(await head.text(path)) && !spells((await this.#parsed(path))?.text)) return true;
    }
    return false;
  }

  #resolve(importer: string, specifier: string): string | undefined {
    const has = (path: string): boolean => isFile(join(this.job.workspace.root, path));
    return resolveRelative(importer, specifier, { has });
  }

  #isTestCode(file: string): boolean {
    return kinds.isTestPath(file) || this.job.targets.some((target) => target.file === file);
  }

  /** Those in the project's own code, innermost first. */
  #frames(stack: string): Frame[] {
    return stripAnsiCode(stack).split("\n").flatMap((text) => {
      const [, place, line, column] = FRAME.exec(text) ?? [];
      if (!place || /node_modules|^(node|ext|https?):/.test(place)) return [];
      const file = pathWithin(
        this.job.workspace.root,
        place.startsWith("file:") ? fromFileUrl(place) : place,
      );
      return file === undefined ? [] : { file, line: Number(line), column: Number(column) };
    });
  }

  #parsed(file: string): Promise<Node | undefined> {
    const read = async (grammar: string | undefined): Promise<Node | undefined> => {
      const text = grammar &&
        await Deno.readTextFile(join(this.job.workspace.root, file)).catch(() => "");
      return text && text.length <= LARGEST_PARSED_FILE ? parse(grammar, text) : undefined;
    };
    if (!this.#roots.has(file)) this.#roots.set(file, read(GRAMMARS[extname(file)]));
    return this.#roots.get(file)!;
  }
}

/** The innermost statement that holds the start of a line. */
function statementAt(root: Node, line: number): Node {
  return statementAround(nodeAt(root, line, 0));
}

/** The exports that a statement takes through one import. */
function namesTaken({ local, imported }: Import, statement: Node, variables: string[]): string[] {
  if (!variables.includes(local)) return [];
  if (imported !== "*") return imported === "default" ? [] : [imported];
  return statement.descendantsOfType("member_expression").flatMap((member) =>
    member?.firstChild?.text === local ? member.lastChild!.text : []
  );
}
