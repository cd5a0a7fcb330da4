// What redgreen needs to know of a programming language. All of it comes from syntax trees.
import type { Files } from "../git/tree.ts";
import type { Dialect } from "./dialect.ts";
import type { Node } from "./tree.ts";

export interface Language extends Tokens {
  name: string;
  /** The tree-sitter grammar for each file extension: `{ ".py": "python" }`. */
  grammars: Record<string, string>;

  /**
   * Splits the test code of a file into its parts, in source order. Comments are no part. Undefined
   * for the tests of a framework that it does not know: the file then counts as not parsed.
   */
  declarations(root: Node, place: Place): Declaration[] | undefined | Promise<Declaration[]>;
  /** It finds them among the tokens, so that a syntax error hides none. */
  goesByTokens?: boolean;
  /** The names that a piece of code refers to, without its own local variables. */
  namesUsed(node: Node): string[];
  /** The text of the string literals in a piece of code: the files that it may read. */
  strings(node: Node): string[];
  /** The rows of a literal table, or undefined if `node` is anything else. */
  rowsOf(node: Node): Rows | undefined;
  /** Whether test code in `user` can use the top-level declarations of the file `provider`. */
  reaches(user: Source, provider: string): boolean;
  /** The parts of a test that only name it or give types: another of these makes no new test. */
  labelsOf(test: TestDeclaration): Node[];
  /** Whether a file marks some tests as the only ones to run. */
  focuses?(root: Node): boolean;
  namePlaces: NamePlaces;
  sourceText: SourceTextHabits;

  /** The encoding that a file says it has, as TextDecoder spells it. Otherwise it is UTF-8. */
  declaredEncoding?(bytes: Uint8Array): string | undefined;
  /** How a file's code is mutated. Without it the language has no mutants. */
  dialect?(path: string): Dialect;
  /** Files of another kind that hold code of this language, which is mutated too. */
  embedded?: {
    extensions: string[];
    /** The file with blanks for all else, so that every offset holds, and the grammar for that. */
    codeIn(text: string): { text: string; grammar: string };
  };
  /** Comments that a compiler obeys, so that to revert one is more than cosmetic. */
  isDirective?(comment: Node): boolean;
  /** For languages that keep tests inside source files. */
  inlineTests?: InlineTests;
  /**
   * Takes out the test code that does not build or load, as that stops all the rest. `losses` are
   * what other files, which this one reaches, have had taken out.
   */
  prune?(source: Source, errors: BuildError[], losses?: Loss[]): Pruned | undefined;
  snapshots?: Snapshots;
}

/** Where a language departs from the usual way to tell what code means from how it is laid out. */
export interface Tokens {
  /** Comments that are part of a test's meaning, such as the output that an example expects. */
  isSignificantComment?(comment: Node): boolean;
  /** A `,` or `;` without which the tree has the same shape, and another meaning. */
  isSignificantMark?(mark: Node, list: Node): boolean;
  /** Nodes that mean no more than white space. */
  isLayout?(node: Node): boolean;
  /** Nodes that only hold their parts together, and mean nothing of their own. */
  isWrapper?(node: Node): boolean;
  /** The one token that a node counts as, where that is not its plain text or its parts. */
  tokenOf?(node: Node): string | undefined;
}

/** Patterns for the type of the node that a name stands in, where its fields do not tell. */
export interface NamePlaces {
  /** It only uses its names. */
  using: RegExp;
  /** It gives a meaning to all its names. */
  declaring: RegExp;
  /** Where it is declared, so is its last name, as in `self.name = …`. */
  qualified?: RegExp;
}

/** How tests come by the text of code, and how that text can change while the code stays. */
export interface SourceTextHabits {
  lineComment: string;
  hasBlockComments: boolean;
  /** A space before a bracket or a colon can change what code means. */
  spacesMatter?: boolean;
  /** The type of a node that even a file without code must have. */
  header?: string;
  /** For the end of a file: it builds and does nothing, and a linter objects to it as to a mutant. */
  untidyCode?: string;
  /** How code reads a file. */
  fileReaders: string[];
  /** How code finds a source file without spelling its extension. */
  fileFinders: string[];
  /** How code gets the text of a function or class, given a way to find the names of some. */
  reflections?(names: () => string[]): string[];
}

/** Where a file stands. */
export interface Place {
  path: string;
  files: Files;
  /** False for a source file with inline tests: then only its test code is declared. */
  allTestCode: boolean;
}

/** A parsed file. */
export interface Source {
  path: string;
  text: string;
  root: Node;
  language: Language;
  declarations: Declaration[];
}

/**
 * - `test`: one test definition.
 * - `helper`: a function, class, constant, fixture or import. It affects the tests that name it.
 * - `hook`: affects every test in its scope, named or not. At the top level of a file that has no
 *   tests, that is every test that reaches the file.
 * - `loose`: any other code. A change to it runs the file as context.
 */
export type Declaration = TestDeclaration | SupportDeclaration;

interface DeclarationBase {
  /** The classes, modules or `describe` blocks around it, outermost first. */
  scope: string[];
  /** The syntax that it consists of. It has changed when the tokens of these have. */
  nodes: Node[];
  /** Names that it uses although `namesUsed` does not find them in its nodes. */
  alsoUses?: string[];
}

export interface TestDeclaration extends DeclarationBase {
  kind: "test";
  definition: TestDefinition;
  /** What finds it again in another version of its file, where its name holds a line or a path. */
  identity?: string;
  /**
   * The expressions that supply its cases, inside `nodes` or not: a literal table, the name of a
   * helper that holds one, or any other expression.
   */
  tables: Node[];
}

export interface SupportDeclaration extends DeclarationBase {
  kind: "helper" | "hook" | "loose";
  /** The names that it gives a meaning to. */
  names: string[];
  /** For a constant, its value, which may be a table. */
  value?: Node;
  /** A member of a type: it can be named from outside its scope. */
  member?: boolean;
  /** It spells its names in full, as an import in Java does: none means a part of its own file. */
  absolute?: boolean;
}

/** One test in the source, as plain data. */
export interface TestDefinition {
  /** As the report spells it: `TestA::test_b`, `outer › inner`, `TestB`, `tests::b`. */
  name: string;
  /** The line to show, from 1. */
  line: number;
  /** Its extent, with decorators and attributes. */
  firstLine: number;
  lastLine: number;
  /** Where names are built at run time: a regular expression for `CaseResult.test`. */
  pattern?: string;
  /** It only makes tests, as a macro call or a subclass does: each is reported by its own name. */
  generates?: boolean;
}

export interface Rows {
  nodes: Node[];
  /** Each row gives its cases in this order. Not so for a Go map or a Python set. */
  ordered: boolean;
}

export interface InlineTests {
  /** Whether the whole file is test code although its path does not say so. */
  isTestFile(path: string, files: Files): Promise<boolean>;
  /** A way to read the file in which its test code is layout, to tell whether the rest changed. */
  withoutTests(source: Source): Tokens;
  /** The base's code with the head's tests. `base` is undefined for a new file. */
  transplant(base: Source | undefined, head: Source): string | undefined;
  /** What to add at the end of that, for the head's tests that stand in comments. */
  appendix?(base: Source, head: Source): string;
}

export interface BuildError {
  /** From 1. */
  line: number;
  column?: number;
  message: string;
  /** The code that the statement here calls threw. Its users will count as catching that. */
  thrown?: boolean;
}

/** Support code that went from a file, with the error that is to blame. */
export interface Loss extends Pick<BuildError, "message" | "thrown"> {
  file: string;
  names: string[];
  /** The class that it is a member of. */
  holder?: string;
  /** For a bare statement in the body of a group: the tests of that group. */
  group?: string[];
}

export interface Pruned {
  /** The file without the test code that does not build. Lines keep their numbers. */
  text: string;
  /** The tests that went, each with the error that it had. */
  dropped: { name: string; message: string }[];
  /** What went besides, unless a compiler will name all of its users. */
  losses?: Loss[];
}

export interface Snapshots {
  /** The test file that a snapshot file belongs to, if it is one of this language's. */
  testFileOf(path: string, files: Files): string | undefined;
  /** Each snapshot's content by its key. */
  entries(text: string): Promise<Map<string, string>>;
  belongsTo(key: string, test: TestDefinition): boolean;
}
