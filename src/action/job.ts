// What one step of the Action leaves for the next, in a folder of the runner's.
import { basename, join } from "@std/path";
import { ifMissing } from "../base/errors.ts";
import type { Settings } from "../model/options.ts";
import type { Inputs } from "./inputs.ts";

export interface Job {
  /** With `base` and `head` settled. It never holds the token. */
  inputs: Inputs;
  /** The base's redgreen.json. */
  config: Settings;
  /** Why the check cannot be made. */
  error?: string;
}

export class JobFolder {
  /** What is uploaded. */
  readonly reports: string;
  readonly files: Record<"json" | "markdown" | "html" | "sarif", string>;
  /** Where the shards' reports are downloaded. */
  readonly shards: string;

  constructor(readonly path: string) {
    this.reports = join(path, "reports");
    this.shards = join(path, "shards");
    const file = (extension: string): string => join(this.reports, `report.${extension}`);
    this.files = {
      json: file("json"),
      markdown: file("md"),
      html: file("html"),
      sarif: file("sarif"),
    };
  }

  /** Each artifact has a folder of its own, unless it is the only one. */
  async shardReports(): Promise<string[]> {
    const entries = await Array.fromAsync(Deno.readDir(this.shards)).catch(ifMissing) ?? [];
    const name = basename(this.files.json);
    const folders = entries.some((entry) => entry.name === name)
      ? [""]
      : entries.map((entry) => entry.name);
    return folders.map((folder) => join(this.shards, folder, name));
  }

  write(job: Job): Promise<void> {
    return Deno.writeTextFile(join(this.path, "job.json"), JSON.stringify(job));
  }

  async read(): Promise<Job> {
    return JSON.parse(await Deno.readTextFile(join(this.path, "job.json")));
  }
}
