// Splits a file of Python test code into tests, helpers and hooks.
import { fileNameOf } from "../../../base/paths.ts";
import type { Declaration, Place, TestDeclaration } from "../../../syntax/language.ts";
import { childrenOf, lastLineOf, lineOf, type Node } from "../../../syntax/tree.ts";
import { kinds, SHARED_FIXTURES } from "../conventions.ts";
import { type Naming, namingFor } from "../pytest_config.ts";
import { decoratorsOf, fixtureDecorator, undecorated } from "./calls.ts";
import { Classes, type PythonClass } from "./classes.ts";
import {
  definedName,
  helper,
  isMainGuard,
  type Statement,
  statementsIn,
  supportIn,
} from "./statements.ts";
import { makesMethods, tablesOf } from "./tables.ts";

export async function declarations(root: Node, place: Place): Promise<Declaration[]> {
  if (!place.allTestCode) return [];
  const statements = statementsIn(root);
  const naming = await namingFor(place.path, place.files);
  // Other files among the tests hold helpers and base classes. Elsewhere, the user chose the file.
  const isRun = fileNameOf(place.path) !== SHARED_FIXTURES &&
    (naming.isTestFile || !kinds.isTestPath(place.path) || childrenOf(root).some(isMainGuard) ||
      statements.some(({ node }) => testName(node, naming)?.startsWith("test_")));
  const constants = new Set<string>();
  if (!isRun) return statements.flatMap((statement) => supportIn(statement, [], constants));
  return new Module(naming, new Classes(statements)).declare(statements, { scope: [], marks: [] });
}

function testName(statement: Node, naming: Naming): string | undefined {
  const name = definedName(statement, "function");
  return name && naming.isTestFunction(name) && !fixtureDecorator(statement) ? name : undefined;
}

/** What the classes around a statement give it. */
interface Surroundings {
  scope: string[];
  /** Their decorators. */
  marks: Node[];
  /** It may be a base class for other files, which is never run itself. */
  isUncertain?: boolean;
}

const BASE_WITHOUT_TESTS = /^((IsolatedAsyncio|Simple|Transaction|API)?TestCase|ABC|Generic)$/;

class Module {
  constructor(private readonly naming: Naming, private readonly classes: Classes) {}

  declare(statements: Statement[], around: Surroundings): Declaration[] {
    const constants = new Set<string>();
    return statements.flatMap((statement): Declaration[] => {
      const name = testName(statement.node, this.naming);
      if (name !== undefined) return [this.#test(name, statement, around)];
      const found = this.classes.definedBy(statement);
      return found ? this.#class(found, around) : supportIn(statement, around.scope, constants);
    });
  }

  #test(ownName: string, { node, conditions }: Statement, around: Surroundings): TestDeclaration {
    const { scope, marks, isUncertain } = around;
    const name = [...scope, ownName].join("::");
    const decorators = decoratorsOf(node);
    const definition = {
      name,
      line: lineOf(undecorated(node)),
      firstLine: lineOf(node),
      lastLine: lastLineOf(node),
      pattern: decorators.some(makesMethods) ? `^${RegExp.escape(name)}(_|\\d)` : undefined,
      generates: isUncertain,
    };
    const tables = tablesOf(node, [...marks, ...decorators]);
    return { kind: "test", scope, nodes: [...conditions, node], definition, tables };
  }

  #class(found: PythonClass, around: Surroundings): Declaration[] {
    const { name, statement, header, members, overridden, foreignBases } = found;
    const isTest = ({ node }: Statement): boolean => testName(node, this.naming) !== undefined;
    const isNamed = this.naming.isTestClass(name);
    const inheritsTests = foreignBases.some((base) => !BASE_WITHOUT_TESTS.test(base)) &&
      [name, ...foreignBases].some((word) => /Test/.test(word));
    if (!isNamed && !inheritsTests && !members.some(isTest)) {
      return supportIn(statement, around.scope, new Set());
    }
    const fittings = members.filter((each) => !isTest(each) && !this.classes.definedBy(each));
    const isCollected = isNamed || foreignBases.some((base) => /Test|Case/.test(base));
    const isAbstract = found.optsOut || (!isCollected && this.classes.isExtended(found));
    const parts = isAbstract || isCollected ? fittings : members;
    // What a subclass in another file gets from it.
    const whole = helper([name], [...header, ...parts.map(({ node }) => node)], around.scope);
    if (isAbstract) return [whole];

    const scope = [...around.scope, name];
    const marks = [...around.marks, ...found.decorators];
    const inside = { scope, marks, isUncertain: !isCollected };
    return [
      whole,
      { kind: "hook", scope, names: [`class ${name}`], nodes: header },
      ...inheritsTests ? [inheritedTests(found, scope)] : [],
      ...this.declare(members, inside),
      // `super()` can still reach these.
      ...overridden.flatMap((each) => supportIn(each, scope, new Set())),
    ];
  }
}

/** Stands for the test methods of base classes in other files. */
function inheritedTests({ statement, header }: PythonClass, scope: string[]): TestDeclaration {
  const name = [...scope, "*"].join("::");
  const line = lineOf(undecorated(statement.node));
  const pattern = `^${RegExp.escape(scope.join("::"))}::[^:]+$`;
  const definition = { name, line, firstLine: line, lastLine: line, pattern, generates: true };
  return { kind: "test", scope, nodes: header, definition, tables: [] };
}
