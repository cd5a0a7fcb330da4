// Which parts of a Gradle script are for the tests. There is no grammar for Groovy or Kotlin here,
// so the script is only split into statements, by its line ends and brackets.
import type { Purpose, SharedSettings } from "../../../syntax/settings.ts";
import { compareParts, type Part } from "./parts.ts";

/** A comment, a string, a word, a run of spaces, or any one character. */
const TOKEN =
  /\/\/[^\n]*|\/\*[^]*?\*\/|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[ \t\r]+|[^]/g;
const DEPTHS = new Map([["(", 1], ["[", 1], ["{", 1], [")", -1], ["]", -1], ["}", -1]]);
const GROUPS = /^(dependencies|allprojects|subprojects|tasks|project\(.*\))\{$/;
const FOR_TESTS = [
  /^test(Implementation|Compile(Only)?|Runtime(Only)?|AnnotationProcessor|Fixtures\w+)\b/,
  /^(tasks\.)?test(ing)?[{.]/,
  /^(tasks\.)?(named|getByName)(<Test>)?\(["']test["'][,)]/,
  /^(tasks\.)?withType(<Test>|\(Test\b)/,
];

export const gradleSettings: SharedSettings = {
  file: /^build\.gradle(\.kts)?$/,
  compare(base, head) {
    const [before, after] = [base, head].map(partsOfScript);
    return Promise.resolve(
      base === "" ? undefined : before && after && compareParts(before, after),
    );
  },
};

/** Undefined where its brackets do not pair. */
function partsOfScript(script: string): Part | undefined {
  const tokens = script.match(TOKEN) ?? [];
  if (tokens.reduce((depth, token) => depth + (DEPTHS.get(token) ?? 0), 0) !== 0) return undefined;
  const rest = tokens.toReversed();
  const block = readBlock(rest, "");
  return rest.length === 0 ? { key: "", meaning: "", open: "", ...block } : undefined;
}

/** Takes statements from the end of `tokens`, up to the brace that closes their block. */
function readBlock(tokens: string[], block: string): Pick<Part, "parts" | "close"> {
  const parts: Part[] = [];
  let [text, meaning, depth] = ["", "", 0];
  const endStatement = (): void => {
    if (meaning === "") return;
    const purpose = purposeOf(meaning, block);
    parts.push({ key: meaning, meaning, purpose, open: text, parts: [], close: "" });
    [text, meaning] = ["", ""];
  };
  for (let token; (token = tokens.pop()) !== undefined;) {
    if (depth === 0 && token === "}") {
      endStatement();
      return { parts, close: text + token };
    }
    if (depth === 0 && token === "\n" && !/[,=+.]$/.test(meaning)) endStatement();
    text += token;
    // Words stay apart, and all other space goes.
    if (!/^(\s|\/[/*])/.test(token)) {
      meaning += /\w$/.test(meaning) && /^\w/.test(token) ? ` ${token}` : token;
    }
    if (depth === 0 && GROUPS.test(meaning)) {
      parts.push({ key: meaning, meaning, open: text, ...readBlock(tokens, meaning) });
      [text, meaning] = ["", ""];
    } else depth += DEPTHS.get(token) ?? 0;
  }
  endStatement();
  return { parts, close: text };
}

function purposeOf(statement: string, block: string): Purpose {
  if (FOR_TESTS.some((pattern) => pattern.test(statement))) return "tests";
  if (/^(version|description) ?[="']/.test(statement)) return "metadata";
  return block === "dependencies{" ? "dependencies" : "product";
}
