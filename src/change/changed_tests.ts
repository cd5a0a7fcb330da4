// Finds the tests that a change adds, edits or affects.
import { fileNameOf, foldersAbove, isUnder } from "../base/paths.ts";
import { isInDataFolder, isProse } from "../syntax/file_kinds.ts";
import type { Source, TestDefinition } from "../syntax/language.ts";
import { definitionsIn, testsIn } from "../syntax/sources.ts";
import { AffectedTests } from "./affected_tests.ts";
import type { Change, ChangedFile } from "./change.ts";
import { readersOf } from "./data_readers.ts";
import { editsBetween, type FileEdits, type TestEdit } from "./edited_declarations.ts";
import { movedTests } from "./moved_tests.ts";
import { PlannedTests, type Reason } from "./planned_tests.ts";
import { errorHidingTests } from "./unread_files.ts";

const REASONS: Record<TestEdit["how"], Reason> = {
  added: { role: "changed", why: "new" },
  edited: { role: "changed", why: "edited" },
  rows: { role: "changed", why: "its table changed" },
  moved: { role: "affected", why: "moved" },
};

export async function changedTests(change: Change): Promise<PlannedTests> {
  const search = new Search(change, await movedTests(change));
  for (const file of change.files) {
    const hasInlineTests = file.role === "mixed" && file.redText === undefined;
    if (hasInlineTests || (file.role === "test" && !change.kinds.isRunnerConfig(file.path))) {
      await search.visit(file);
    }
  }
  return search.finish();
}

class Search {
  readonly #planned = new PlannedTests();
  readonly #affected: AffectedTests;
  readonly #data: ChangedFile[] = [];
  /** Files whose change must show in some test, or else is run as context. */
  readonly #unexplained = new Map<string, Source>();

  constructor(private readonly change: Change, private readonly moved: Set<TestDefinition>) {
    this.#affected = new AffectedTests(change);
  }

  async visit(file: ChangedFile): Promise<void> {
    const { roles, sources } = this.change;
    if (await this.#visitSnapshots(file)) return;
    const head = await sources.head.get(file.path);
    if (head) await this.#visitCode(file, head);
    if (isInDataFolder(file.path) && !roles.mayRun(file.path)) this.#data.push(file);
    else if (!head && file.head) this.#visitUnparsed(file);
    else if (head && file.role === "test" && errorHidingTests(head)) this.#addWhole(file, head);
  }

  async #visitCode(file: ChangedFile, head: Source): Promise<void> {
    const base = file.base && await this.change.sources.base.get(file.basePath);
    const edits = editsBetween(base ?? { ...head, declarations: [] }, head);
    this.#affected.startAtEdits(head, edits);
    if (!this.change.roles.mayRun(file.path)) return;
    for (const { test, how, rows } of edits.tests) {
      const { definition } = test;
      const reason = REASONS[this.moved.has(definition) ? "moved" : how];
      this.#planned.add(file.path, head, { definition, ...reason, rows });
    }
    if (file.role === "mixed") return;
    if (this.#isScriptTest(head)) {
      this.#planned.addFile(file.path, head, REASONS[base ? "edited" : "added"]);
    } else if (!base && this.#holdsTests(head)) {
      const hasMoved = definitionsIn(head).some((definition) => this.moved.has(definition));
      this.#planned.addFile(file.path, head, hasMoved ? REASONS.moved : REASONS.added);
    } else if (changesLooseCode(edits) && this.#holdsTests(head)) this.#addContext(head, file.path);
    else if (!onlyRemoves(edits) && !onlyRelabels(edits) && file.base?.id !== file.head?.id) {
      this.#unexplained.set(file.path, head);
    }
  }

  /** Under `--cmd`, a file that defines no test may be one, by running from top to bottom. */
  #isScriptTest(source: Source): boolean {
    return this.change.roles.runsScripts && !this.change.kinds.isSupport(source.path) &&
      testsIn(source).length === 0 &&
      source.declarations.some(({ kind }) => kind === "loose");
  }

  #visitUnparsed(file: ChangedFile): void {
    const { roles, kinds, languages } = this.change;
    const isRunnable = kinds.isUnparsedCode(file.path) || file.head?.mode === "100755" ||
      roles.forced(file.path);
    const mayBeTests = kinds.isNamedAsTests(file.path) || languages.of(file.path) !== undefined ||
      (roles.runsScripts && isRunnable && !kinds.isSupport(file.path));
    if (mayBeTests) this.#addWhole(file, undefined);
    else this.#data.push(file);
  }

  /** Where syntax does not show all tests, the runner's own list does. */
  #addWhole(file: ChangedFile, source: Source | undefined): void {
    if (source && !this.#holdsTests(source) && !this.change.kinds.isNamedAsTests(file.path)) return;
    const edited: Reason = { role: "context", why: "its file changed", compareNames: true };
    this.#planned.addFile(file.path, source, file.base ? edited : REASONS.added);
  }

  /** Says whether the file holds the snapshots of some test file. */
  async #visitSnapshots({ path, basePath }: ChangedFile): Promise<boolean> {
    const { base, head, sources } = this.change;
    for (const { snapshots } of this.change.languages.all) {
      const testFile = snapshots?.testFileOf(path, head);
      const source = testFile && await sources.head.get(testFile);
      if (!snapshots || !source) continue;
      const before = await snapshots.entries(await base.text(basePath) ?? "");
      for (const [key, content] of await snapshots.entries(await head.text(path) ?? "")) {
        if (before.get(key) === content) continue;
        const owners = definitionsIn(source).filter((test) => snapshots.belongsTo(key, test));
        if (owners.length === 0) this.#addContext(source, path);
        for (const definition of owners) {
          const why = "its snapshot changed";
          this.#planned.add(source.path, source, { definition, role: "changed", why, cause: path });
        }
      }
      return true;
    }
    return false;
  }

  async finish(): Promise<PlannedTests> {
    const readers = await readersOf(this.change, this.#data.map(({ path }) => path));
    for (const [file, found] of readers) {
      const cause = { file, what: fileNameOf(file) };
      for (const { source, part } of found) this.#affected.startAt(source, part, cause);
    }
    const explained = await this.#planAffected();
    const isExplained = (path: string): boolean =>
      explained.has(path) || this.#planned.files.has(path);
    const unexplained = [...this.#unexplained.values()].filter(({ path }) => !isExplained(path));
    const nothingPlanned = this.#planned.files.size === 0;
    for (const source of unexplained) {
      if (this.#holdsTests(source)) this.#addContext(source, source.path);
      else if (nothingPlanned && source.declarations.length > 0) {
        await this.#addNearest(source.path);
      }
    }
    for (const { path, head } of this.#data) {
      if (!head || isExplained(path)) continue;
      const isData = !(isProse(path) || this.change.languages.of(path));
      if (readers.get(path)!.length > 0 || nothingPlanned) await this.#addNearest(path);
      else if (isData) await this.#addNearest(path, "folder");
    }
    return this.#planned;
  }

  /** Returns the changed files that reached a test. */
  async #planAffected(): Promise<Set<string>> {
    const explained = new Set<string>();
    for (const { source, reached } of await this.#affected.finish()) {
      if (!this.change.roles.mayRun(source.path)) continue;
      for (const test of testsIn(source)) {
        const cause = reached.get(test);
        if (!cause) continue;
        explained.add(cause.file);
        const why = `uses ${cause.what}, which changed`;
        this.#planned.add(source.path, source, {
          definition: test.definition,
          role: "affected",
          cause: cause.file,
          link: cause.link,
          why,
        });
      }
    }
    return explained;
  }

  /** Runs the test files of the nearest folder that has any. */
  async #addNearest(changed: string, link?: "folder"): Promise<void> {
    const { head, roles, sources } = this.change;
    const candidates = head.paths.filter((path) =>
      roles.mayRun(path) &&
      (this.change.kinds.isNamedAsTests(path) || this.change.languages.of(path))
    );
    for (const folder of foldersAbove(changed)) {
      let found = false;
      for (const path of candidates.filter((path) => isUnder(folder, path))) {
        const source = await sources.head.get(path);
        if (source && !this.#holdsTests(source)) continue;
        this.#planned.addFile(path, source, {
          role: "context",
          cause: changed,
          link,
          why: `near ${changed}, which changed`,
        });
        found = true;
      }
      if (found) return;
    }
  }

  /** A file may be named as tests and make them in a way that syntax does not show. */
  #holdsTests(source: Source): boolean {
    return testsIn(source).length > 0 ||
      (this.change.kinds.isNamedAsTests(source.path) &&
        source.declarations.some(({ kind }) => kind === "loose"));
  }

  #addContext(source: Source, changed: string): void {
    const why = changed === source.path ? "its file changed" : `${fileNameOf(changed)} changed`;
    this.#planned.addFile(source.path, source, { role: "context", why, cause: changed });
  }
}

export function changesLooseCode({ added, edited, removed }: FileEdits): boolean {
  return [...added, ...edited, ...removed].some(({ kind }) => kind === "loose");
}

/** A deleted test, with whatever only it used, is not to be charged to its neighbours. */
function onlyRemoves({ added, edited, removedTests }: FileEdits): boolean {
  return removedTests.length > 0 && added.length + edited.length === 0;
}

/** What else is new in such a file is the imports of those types. */
function onlyRelabels({ edited, relabelled }: FileEdits): boolean {
  return relabelled.length > 0 && edited.length === 0;
}
