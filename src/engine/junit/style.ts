// How an ecosystem's tools name cases, and word their outcomes, in JUnit XML.
import type { Files } from "../../git/tree.ts";
import type { FailureKind } from "../../model/report.ts";
import type { CaseResult } from "../../model/results.ts";
import type { XmlCase } from "./xml.ts";

export interface JunitStyle extends CaseNames {
  /** The test files whose cases are named in this way. */
  files: RegExp;
  /** It is tried on every case: a test can pass on what a program in another language said. */
  wording?: Wording;
}

export interface CaseNames {
  /** Tests are named in prose, and tools report neither a package nor a class. */
  hasTitles?: boolean;
  /** Tools may join the parts of a name with `.` or `#`, and no space. */
  joinsByMarks?: boolean;
  /** A test goes by the name that the XML gives it, however its source is split into titles. */
  keepsNames?: boolean;
  /** Where tools name a class or a module after its file: the classes of a case within the file. */
  classesOf?(classname: string, baseName: string): string[];
  /** A case can bear a display name, and then only its suite has the real class. */
  suiteNamesClass?: boolean;
  /** A test in a base class is reported under each class that extends it. */
  inheritsTests?: boolean;
  /** Where tools give a package in place of a class: whether the file belongs to it. */
  isInPackage?(classname: string, file: string, files: Files): Promise<boolean>;
  /** Puts right what tools distort among the cases of one file, such as their order. */
  corrected?(cases: CaseResult[]): CaseResult[];
}

export interface Wording extends Partial<Record<Sign, RegExp>> {
  /** Each captures a name that does not exist. */
  missingName?: RegExp[];
  /** For a case that stands for a file which cannot be loaded, why not. `message` is the default. */
  loadError?(found: XmlCase, message: string): string | undefined;
  /** What a tool prints as it gives up at a failed test, and what to tell the user then. */
  earlyStops?: { sign: RegExp; advice: string }[];
  /** For a failure that names nothing thrown. `said` is its whole text. */
  kindOf?(message: string, said: string): FailureKind | undefined;
}

type Sign =
  /** The type of a `<skipped>` that is an expected failure. */
  | "expectedFailure"
  /** The type of a `<skipped>` that outranks a `<failure>` beside it. */
  | "excusedFailure"
  /** The message of a failure that is an unexpected pass. */
  | "unexpectedPass"
  | "timeoutType"
  | "crashType"
  | "assertionType"
  | "assertionMessage"
  /** A line that only frames the message. */
  | "framingLine"
  /** A line that tells of an exception, and is the message wherever it stands. */
  | "exceptionLine";

export class JunitStyles {
  readonly wordings: Wording[];

  constructor(private readonly all: JunitStyle[]) {
    this.wordings = all.flatMap(({ wording }) => wording ?? []);
  }

  of(path: string): CaseNames {
    return this.all.find(({ files }) => files.test(path)) ?? {};
  }

  earlyStopIn(output: string): string | undefined {
    return this.wordings.flatMap(({ earlyStops = [] }) => earlyStops)
      .find(({ sign }) => sign.test(output))?.advice;
  }

  /** Whether any tool means this by a text. */
  shows(sign: Sign, text: string): boolean {
    return this.wordings.some((wording) => wording[sign]?.test(text));
  }
}

export function classWords(classname: string): string[] {
  return /\s/.test(classname) ? [] : classname.split(/[.$+\\/]|::/).filter(Boolean);
}

/** What follows the package, where a file is usually named after its outermost class. */
export function classesAfterPackage(classname: string, baseName: string): string[] {
  const words = classWords(classname);
  const outermost = words.lastIndexOf(baseName);
  return outermost === -1 ? classWords(classname.split(".").at(-1)!) : words.slice(outermost);
}
