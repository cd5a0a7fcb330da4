// What an audit needs to know of Python.
import { folderOf } from "../../base/paths.ts";
import { firstLine } from "../../base/words.ts";
import type { AuditSupport } from "../../engine/audit_support.ts";
import { childrenOf, field } from "../../syntax/tree.ts";
import { kinds } from "./conventions.ts";
import { findInterpreter } from "./interpreter.ts";
import { undecorated } from "./syntax/calls.ts";
import { strings } from "./syntax/names.ts";

const LIST_PACKAGES = "import sys, importlib.metadata as m; " +
  "print(sys.version, sorted(f'{d.name} {d.version}' for d in m.distributions()))";

export const auditSupport: AuditSupport = {
  usesInstalled: true,

  toolMarks({ checkout, head, options }) {
    const projects = new Set([
      "",
      ...head.paths.filter((path) => kinds.isManifest(path)).map(folderOf),
    ]);
    const pythons = [...projects].map((project) =>
      findInterpreter({ checkout, project, options }, Deno.env.toObject())?.path
    );
    return {
      commands: [...new Set(pythons)].flatMap((python) =>
        python ? [[python, "-IBc", LIST_PACKAGES]] : []
      ),
      paths: [],
    };
  },

  logName({ runner, file, name, test, declaration, tools }) {
    // A subtest has no line of its own in the log.
    if (runner === "pytest") return `${file}::${name.startsWith(`${test}[`) ? name : test}`;
    const body = declaration && field(undecorated(declaration.nodes.at(-1)!), "body");
    const first = childrenOf(childrenOf(body)[0])[0];
    // unittest puts the result after a test's docstring, if it has one.
    if (first?.type === "string") return firstLine(strings(first).join("").trim()).trim();
    const parts = [file.replace(/\.py$/, "").replaceAll("/", "."), ...test.split("::")];
    const namesMethod = Number(tools.python?.split(".")[1]) >= 11;
    return `${parts.at(-1)} (${parts.slice(0, namesMethod ? undefined : -1).join(".")})`;
  },
};
