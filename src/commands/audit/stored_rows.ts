// The finished rows of an audit, so that the same command goes on from where it was stopped.
import { join } from "@std/path";
import type { AuditRow } from "../../model/audit.ts";
import type { BenchmarkTask } from "./benchmark_task.ts";

export interface StoredRow {
  row: AuditRow;
  task?: BenchmarkTask;
  /** Why a commit that is `caught` gave no task. */
  noTask?: { reason: string; isError: boolean };
}

export class StoredRows {
  constructor(private readonly folder: string) {}

  /** An error may pass, as when the network comes back, and a damaged row is made anew. */
  has(commit: string): boolean {
    try {
      const { row, noTask }: StoredRow = JSON.parse(Deno.readTextFileSync(this.#pathOf(commit)));
      return row.report.outcome !== "error" && !noTask?.isError;
    } catch {
      return false;
    }
  }

  async read(commit: string): Promise<StoredRow> {
    return JSON.parse(await Deno.readTextFile(this.#pathOf(commit)));
  }

  async write(stored: StoredRow): Promise<void> {
    const path = this.#pathOf(stored.row.commit);
    await Deno.mkdir(this.folder, { recursive: true });
    // Another audit may be reading it.
    await Deno.writeTextFile(`${path}.${Deno.pid}`, JSON.stringify(stored));
    await Deno.rename(`${path}.${Deno.pid}`, path);
  }

  #pathOf(commit: string): string {
    return join(this.folder, `${commit}.json`);
  }
}
