// Notices what a run of tests leaves behind in a process that is to run more of them.
const fs = require("fs");
const process = require("process");
const { syncBuiltinESMExports } = require("module");
const { setTimeout: sleep } = require("timers/promises");

/** @import { Opaque, Properties } from "../plugin_types.ts" */
/** @typedef {Map<PropertyKey | undefined, unknown>} Snapshot The key undefined holds the prototype. */

const { getOwnPropertyDescriptor, getPrototypeOf, is } = Object;
const { ownKeys } = Reflect;
const currentFolder = process.cwd.bind(process);

const PATCHABLE = ["child_process", "crypto", "events", "fs", "http", "os", "path", "url", "util"];
const WRITERS =
  /^(write|append|copy)File|^(mkdir|mkdtemp|rm|rmdir|unlink|rename|cp|(sym)?link|truncate|chmod|createWriteStream)(Sync)?$/;

/** What the runners and Node keep there for themselves. */
const INTERNAL =
  /^(__vitest|__VITEST|__redgreen|_eventsCount|_exiting|Symbol\((undici|nodejs|vitest|\$\$jest|matchers|asymmetric|expect))/;

/** @type {(value: unknown) => value is Properties} */
function isObject(value) {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** @type {(owner: Properties, name: string, onCall: (result: unknown, args: unknown[]) => void) => void} */
function spyOn(owner, name, onCall) {
  owner[name] = new Proxy(/** @type {Opaque} */ (owner[name]), {
    apply(original, self, args) {
      const result = Reflect.apply(original, self, args);
      onCall(result, args);
      return result;
    },
  });
}

/**
 * Each own property's value or getter. No getter is called.
 * @type {(object: object) => Snapshot}
 */
function propertiesOf(object) {
  /** @type {Snapshot} */
  const properties = new Map([[undefined, getPrototypeOf(object)]]);
  for (const key of ownKeys(object)) {
    const { value, get } = getOwnPropertyDescriptor(object, key) || {};
    properties.set(key, get || value);
  }
  return properties;
}

/**
 * What outlasts a run: the global objects, their prototypes, and the most used built-in modules.
 * Tests in a sandbox share only the globals that it borrows.
 * @type {(sandbox?: Properties) => Set<Properties>}
 */
function sharedObjects(sandbox) {
  const held = [...propertiesOf(globalThis)]
    .filter(([key]) => key !== undefined && !INTERNAL.test(String(key)) && key !== "expect")
    .filter(([key, value]) =>
      !sandbox ||
      (isObject(value) && !/Storage$/.test(String(key)) &&
        sandbox[/** @type {PropertyKey} */ (key)] === value)
    )
    .map(([, value]) => value);
  const own = sandbox ? [] : [globalThis, process.env];
  const objects = [...own, fs.promises, ...held, ...PATCHABLE.map(require)].filter(isObject);
  return new Set([...objects, ...objects.map((each) => each.prototype).filter(isObject)]);
}

/** @type {(object: object, before: Snapshot) => string | undefined} */
function changedProperty(object, before) {
  const now = propertiesOf(object);
  return [...new Set([...before.keys(), ...now.keys()])].filter((key) =>
    !is(before.get(key), now.get(key)) || before.has(key) !== now.has(key)
  ).map(String).find((name) => !INTERNAL.test(name));
}

/** @type {() => string[]} */
function openHandles() {
  const handles = process.getActiveResourcesInfo ? process.getActiveResourcesInfo() : [];
  return handles.filter((kind) => /TCP|UDP|Process|FSEvent|StatWatcher/.test(kind));
}

/** @type {(isSandboxed: boolean) => string} */
function ambience(isSandboxed) {
  const listeners = (isSandboxed ? [] : process.eventNames()).map((name) =>
    `${String(name)} ${process.listenerCount(name)}`
  );
  return [currentFolder(), ...listeners.sort(), ...openHandles()].join("\n");
}

/**
 * Node defines many globals only when they are first read, which would look like a change.
 * @type {() => void}
 */
function wakeLazyGlobals() {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    const { get, set } = getOwnPropertyDescriptor(globalThis, name) || {};
    if (get && set && !/Storage$/.test(name)) Reflect.get(globalThis, name);
  }
}

class Traces {
  /** @param {(path: string) => boolean} isOwnWrite Tells the files that the runner itself writes. */
  constructor(isOwnWrite = () => false) {
    /** @type {{ _destroyed?: boolean }[]} */
    this.timers = [];
    this.writes = 0;
    this.handles = 0;
    this.isSandboxed = false;
    /** @type {[object, Snapshot][]} */
    this.objects = [];
    for (const name of ["setTimeout", "setInterval"]) {
      spyOn(globalThis, name, (timer) => this.timers.push(/** @type {object} */ (timer)));
    }
    for (const owner of [fs, fs.promises]) {
      /** @type {(result: unknown, args: unknown[]) => unknown} */
      const count = (_, [path]) => isOwnWrite(String(path)) || this.writes++;
      for (const name of Object.keys(owner)) if (WRITERS.test(name)) spyOn(owner, name, count);
      for (const name of ["open", "openSync"].filter((each) => each in owner)) {
        spyOn(owner, name, (_, args) => /^[wa]|\+/.test(String(args[1])) && count(_, args));
      }
    }
    syncBuiltinESMExports();
    wakeLazyGlobals();
  }

  /**
   * Takes the process as it is now for clean.
   * @type {(sandbox?: Properties) => void}
   */
  mark(sandbox) {
    this.isSandboxed = sandbox !== undefined;
    this.timers = [];
    this.writes = 0;
    this.handles = openHandles().length;
    this.ambience = ambience(this.isSandboxed);
    this.objects = [...sharedObjects(sandbox)].map((object) => [object, propertiesOf(object)]);
  }

  /**
   * A process that has ended, or a closed socket, keeps its handle for a moment.
   * @type {() => Promise<void>}
   */
  async letHandlesClose() {
    for (let turn = 0; turn < 5 && openHandles().length > this.handles; turn++) await sleep(1);
  }

  /**
   * Names something that the next tests would find other than these did.
   * @type {() => string | undefined}
   */
  find() {
    try {
      if (this.timers.some((timer) => !timer._destroyed)) return "a timer";
      if (this.ambience !== ambience(this.isSandboxed)) {
        return "a listener, a handle or the current folder";
      }
      return this.objects.map((entry) => changedProperty(...entry)).find(Boolean);
    } catch {
      return "a broken built-in";
    }
  }
}

module.exports = { Traces };
