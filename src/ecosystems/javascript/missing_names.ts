// Tells when an error only says that test code asked for something that does not exist.
import { stripAnsiCode } from "@std/fmt/colors";
import { fromFileUrl, join } from "@std/path";
import { extname } from "@std/path/posix";
import { isFile } from "../../base/folders.ts";
import { pathWithin } from "../../base/paths.ts";
import type { Job } from "../../engine/runner.ts";
import type { Problem } from "../../model/results.ts";
import { descendants, LARGEST_PARSED_FILE, lineOf, type Node, parse } from "../../syntax/tree.ts";
import { kinds } from "./conventions.ts";
import type { ThrownError } from "./events.ts";
import { GRAMMARS } from "./syntax/grammars.ts";
import { type Import, importsIn, reexportedIn } from "./syntax/imports.ts";
import { stringsIn, textOf } from "./syntax/literals.ts";
import { moduleName, resolveRelative, specifiersIn } from "./syntax/modules.ts";
import { variablesUsed } from "./syntax/names.ts";

const NOT_CALLABLE = /([\w$]+)\)? is not a (?:function|constructor)/;
/** What `spyOn` and a mock's factory say. */
const NOT_THERE =
  /(?:[Pp]roperty [`"']?|spy the |^)([\w$]+)[`"']? (?:does not exist|is not defined on the object|property because)/;
const NO_EXPORT = /(?:export named|[Nn]amed export) ['"]([\w$]+)['"]/;
const NO_MODULE =
  /(?:Cannot find module|Module not found|Failed to resolve import|Could not locate module|Failed to load url) ['"]?([^'"\s]+)/;
const TYPE_ERROR = /^(.+?)(?::(\d+):(\d+) - |\((\d+),(\d+)\): )error TS\d+/m;

interface Frame {
  file: string;
  line: number;
}

/** Reads the workspace as it is for this run, which may be without the fix. */
export class MissingNames {
  readonly #roots = new Map<string, Promise<Node | undefined>>();

  constructor(private readonly job: Job) {}

  /** The name that a failed test asked for in vain. */
  async behind(error: ThrownError): Promise<string | undefined> {
    if (this.job.workspace.isHead) return undefined;
    const message = stripAnsiCode(error.message);
    const frame = this.#innermostFrame(error.stack);
    const root = frame && this.#isTestCode(frame.file) ? await this.#parsed(frame.file) : undefined;
    if (!frame || !root) return undefined;
    const statement = statementAt(root, frame.line);
    const absent = NO_MODULE.exec(message)?.[1];
    if (absent) return moduleName(absent);
    const variables = variablesUsed(statement);
    const imports = importsIn(root);
    for (const each of imports) {
      for (const name of namesTaken(each, statement, variables)) {
        if (await this.#lacks(frame.file, each, name)) return name;
      }
    }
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
    if (asking) return { file, line: lineOf(asking) };
    const frame = this.#innermostFrame(error.stack);
    return frame?.file === file && !absent && await this.behind(error) ? frame : undefined;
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
    for (const provider of providers) {
      const root = provider === undefined ? undefined : await this.#parsed(provider);
      if (!root || root.text.split(/[^\w$]+/).includes(name)) return false;
      for (const each of reexportedIn(root)) providers.add(this.#resolve(provider!, each));
    }
    return true;
  }

  #resolve(importer: string, specifier: string): string | undefined {
    const has = (path: string): boolean => isFile(join(this.job.workspace.root, path));
    return resolveRelative(importer, specifier, { has });
  }

  #isTestCode(file: string): boolean {
    return kinds.isTestPath(file) || this.job.targets.some((target) => target.file === file);
  }

  /** In the project's own code. */
  #innermostFrame(stack: string): Frame | undefined {
    for (const text of stripAnsiCode(stack).split("\n")) {
      const [, place, line] = /^\s*at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/.exec(text) ?? [];
      if (!place || /node_modules|^(node|ext|https?):/.test(place)) continue;
      const file = pathWithin(
        this.job.workspace.root,
        place.startsWith("file:") ? fromFileUrl(place) : place,
      );
      if (file !== undefined) return { file, line: Number(line) };
    }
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
  const text = root.text.split("\n")[line - 1 - root.startPosition.row] ?? "";
  const row = line - 1;
  const from = { row, column: text.length - text.trimStart().length };
  let node = root.descendantForPosition(from) ?? root;
  while (node.parent && !/_(statement|declaration)$/.test(node.type)) node = node.parent;
  return node;
}

/** The exports that a statement takes through one import. */
function namesTaken({ local, imported }: Import, statement: Node, variables: string[]): string[] {
  if (!variables.includes(local)) return [];
  if (imported !== "*") return imported === "default" ? [] : [imported];
  return statement.descendantsOfType("member_expression").flatMap((member) =>
    member?.firstChild?.text === local ? member.lastChild!.text : []
  );
}
