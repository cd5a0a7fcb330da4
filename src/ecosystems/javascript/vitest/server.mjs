// Keeps vitest alive, with all that it has transformed, and runs one test file on each request.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import plugin from "./plugin.cjs";
import serving from "./serving.cjs";

/** @import { Config, Project, Specification, Vitest } from "./vitest_types.ts" */

const NEXT = serving.beside("next.json");
/** What the worker last said of itself. */
const STATUS = serving.beside("worker.json");
let sent = 0;

/** @type {() => { hasServed?: boolean, isWaiting?: boolean }} */
function takeStatus() {
  const status = JSON.parse(readFileSync(STATUS, "utf8"));
  writeFileSync(STATUS, "{}");
  return status;
}

/**
 * To the worker that is waiting, if one is. In place: Windows cannot rename onto an open file.
 * @type {(message: { file?: string, changed?: string[] }) => void}
 */
function tellWorker(message) {
  writeFileSync(NEXT, JSON.stringify({ ...message, serial: `${process.pid} ${++sent}` }));
}

/** @type {(vitest: Vitest, path: string) => void} */
function invalidate(vitest, path) {
  const file = path.replaceAll("\\", "/");
  if (vitest.invalidateFile) return vitest.invalidateFile(file);
  for (const { server: { moduleGraph } } of vitest.projects) {
    moduleGraph.getModulesByFile(file)?.forEach((each) => moduleGraph.invalidateModule(each));
  }
}

/**
 * Up to vitest 2, a specification is a pair.
 * @type {(spec: Specification) => string}
 */
const fileOf = (spec) => resolve(spec.moduleId ?? spec[1]);
/** @type {(spec: Specification) => Project} */
const projectOf = (spec) => spec.project ?? spec[0];

/**
 * The files of one project with the default environment can share a worker.
 * @type {(spec: Specification) => Config | undefined}
 */
function kindOf(spec) {
  const { config } = projectOf(spec);
  const isOrdinary = config.environment === "node" && !config.environmentMatchGlobs?.length &&
    !config.poolMatchGlobs?.length && !/^vm/.test(config.pool) &&
    !/@(vitest|jest)-environment/.test(readFileSync(fileOf(spec), "utf8"));
  return isOrdinary ? config : undefined;
}

/** @type {(vitest: Vitest) => Promise<void>} */
export async function serveVitest(vitest) {
  const specs = await (vitest.globTestSpecifications ?? vitest.globTestFiles).call(vitest);
  // A file in several projects has several runs, which the plain way keeps apart.
  const isShared = new Set(specs.map(fileOf)).size < specs.length;
  const configs = [vitest, ...vitest.projects].map(({ config }) => config);
  // A global setup runs once, and may build or start the code.
  const needsPlain = configs.some((config) =>
    config.browser?.enabled || config.globalSetup?.length
  );
  if (isShared || needsPlain || serving.holdsMutatedCode()) process.exit(1);
  for (const config of configs) config.isolate = true;
  /** @type {{ kind?: Config, done?: Promise<unknown> } | undefined} */
  let current;
  writeFileSync(STATUS, "{}");
  serving.signal("ready");
  await serving.serve(async ({ file, changed, fresh }) => {
    for (const path of changed) invalidate(vitest, path);
    const spec = specs.find((each) => fileOf(each) === file);
    if (!spec) return serveNothing();
    const kind = kindOf(spec);
    if (takeStatus().isWaiting && kind && kind === current?.kind && !fresh) {
      return tellWorker({ file: spec.moduleId ?? spec[1], changed });
    }
    const previous = current;
    current = { kind };
    const run = current;
    tellWorker({});
    await previous?.done;
    run.done = vitest.runFiles([spec], false).finally(() => {
      if (current !== run) return;
      current = undefined;
      // Its worker died, or never got as far as the tests.
      if (!takeStatus().hasServed) serving.signal("served");
    });
  });
}

/**
 * The project's configuration leaves this file out.
 * @type {() => void}
 */
function serveNothing() {
  plugin.emit({ event: "served", hits: [], outreaching: false });
  serving.signal("served");
}
