// What a step can read from GitHub's runner, and what it can tell it.
import { RedgreenError } from "../base/errors.ts";
import { print } from "../base/streams.ts";
import { shorten } from "../base/words.ts";

/** The event that started the workflow: its name, and the parts of its payload that we read. */
export interface Event {
  name: string;
  /** The commit and the ref that GitHub checks out for it. */
  sha: string;
  ref: string;
  before?: string;
  forced?: boolean;
  pull_request?: { number: number; base: { sha: string }; head: { sha: string } };
  merge_group?: { base_sha: string };
  repository?: { default_branch?: string };
}

export interface Annotation {
  level: "error" | "warning" | "notice";
  message: string;
  title?: string;
  file?: string;
  line?: number;
  endLine?: number;
}

const LONGEST_ANNOTATION = 4096;

export function variable(name: string): string {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new RedgreenError(`Cannot find ${name}: start the Action from a workflow, with "uses".`);
}

/** The artifact actions refuse to run there, and github.com refuses an action that names their v3. */
export function isEnterpriseServer(): boolean {
  const { hostname } = new URL(variable("GITHUB_SERVER_URL"));
  return !/^github\.com$|\.(ghe\.com|localhost)$/.test(hostname);
}

export async function readEvent(): Promise<Event> {
  return {
    ...JSON.parse(await Deno.readTextFile(variable("GITHUB_EVENT_PATH"))),
    name: variable("GITHUB_EVENT_NAME"),
    sha: Deno.env.get("GITHUB_SHA") ?? "",
    ref: Deno.env.get("GITHUB_REF") ?? "",
  };
}

/** The delimiter cannot be guessed, so no value can end itself and set another output. */
export function writeOutputs(file: string, outputs: Record<string, unknown>): Promise<void> {
  const end = crypto.randomUUID();
  const entries = Object.entries(outputs).map(([name, value]) =>
    `${name}<<${end}\n${value ?? ""}\n${end}\n`
  );
  return Deno.writeTextFile(file, entries.join(""), { append: true });
}

export function annotate({ level, message, ...properties }: Annotation): void {
  const listed = Object.entries({ title: "redgreen", ...properties })
    .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`);
  const text = escape(shorten(message, LONGEST_ANNOTATION), /[%\r\n]/g);
  print(`::${level} ${listed.join(",")}::${text}\n`);
}

function escape(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}

/** Until this is disposed, the runner takes nothing on stdout for a workflow command. */
export function stopCommands(): Disposable {
  const token = crypto.randomUUID();
  print(`::stop-commands::${token}\n`);
  return { [Symbol.dispose]: () => print(`::${token}::\n`) };
}

/** The report, cut at a line to at most `bytes` of UTF-8. */
export function fitted(markdown: string, bytes: number): string {
  const encoder = new TextEncoder();
  if (encoder.encode(markdown).length <= bytes) return markdown;
  // The note follows the heading: at the end it could land in a table or a code block.
  const note = "> This report is cut short to fit. The job's artifact has all of it.";
  const noted = markdown.replace("\n", `\n\n${note}\n`);
  const { read } = encoder.encodeInto(noted, new Uint8Array(bytes));
  return noted.slice(0, noted.lastIndexOf("\n", read - 1) + 1);
}
