// A Playwright reporter. The command line picks the tests.
const plugin = require("./plugin.cjs");

/** @import { ThrownError } from "../events.ts" */
/** @import { Status } from "../plugin_types.ts" */
/** @import { Attempt, Suite, Test, TestError } from "./playwright_types.ts" */

const { describeError, emit, plan } = plugin;
const planned = Object.keys(plan.files);

/** @type {(suite: Suite) => string} */
function fileOf(suite) {
  // Above a file there are only its project and the root.
  return suite.parent?.parent?.parent ? fileOf(suite.parent) : suite.location?.file ?? "";
}

/** @type {(error: TestError) => ThrownError} */
function errorOf({ message, value = "", stack }) {
  const [, name = "", text = message ?? value] = /^(\w*Error): (.*)$/s.exec(message ?? "") ?? [];
  // An expectation with a message of its own names the matcher further down.
  const assertion = /^expect\(/m.test(require("util").stripVTControlCharacters(text));
  return { ...describeError({ name, message: text, stack }), assertion };
}

/** @type {(test: Test, attempt: Attempt) => Status} */
function statusOf(test, { status }) {
  if (status === "interrupted") return "listed";
  const isToFail = test.expectedStatus === "failed";
  const outcome = test.outcome();
  if (outcome === "expected") return isToFail ? "xfailed" : "passed";
  return outcome === "unexpected" ? isToFail ? "xpassed" : "failed" : outcome;
}

module.exports = class {
  /** @type {Record<string, string>} */
  tools = {};
  hasBegun = false;
  isCutShort = false;

  /** @type {(config: { version: string }, root: Suite) => void} */
  onBegin({ version }, root) {
    this.tools = { playwright: version, node: process.versions.node };
    for (const test of root.allTests()) {
      const [file, project] = [fileOf(test.parent), test.parent.project()];
      emit({
        event: "case",
        file,
        id: test.id,
        titles: test.titlePath().slice(3).filter(Boolean),
        lines: test.location.file === file ? [test.location.line] : [],
        project: project?.name,
        status: test.expectedStatus === "skipped" ? "skipped" : "listed",
        otherServer: process.env.REDGREEN_STARTS_SERVER ? undefined : project?.use.baseURL,
      });
    }
  }

  /** A server that does not start is told of after `onBegin`. */
  begin() {
    if (!this.hasBegun) emit({ event: "begin", tools: this.tools });
    this.hasBegun = true;
  }

  /** @type {(test: Test) => void} */
  onTestBegin(test) {
    this.begin();
    emit({ event: "case", file: fileOf(test.parent), id: test.id, status: "started" });
  }

  /** @type {(test: Test, attempt: Attempt) => void} */
  onTestEnd(test, attempt) {
    const [file, id] = [fileOf(test.parent), test.id];
    const error = attempt.errors[0] && errorOf(attempt.errors[0]);
    if (error?.message.startsWith("browserType.launch")) {
      emit({ event: "case", file, id, status: "listed" });
      return emit({ event: "problem", file, error });
    }
    const status = statusOf(test, attempt);
    emit({ event: "case", file, id, status, error, durationMs: attempt.duration });
  }

  /** @type {(thrown: TestError) => void} */
  onError(thrown) {
    const error = errorOf(thrown);
    if (/^(No tests found|Testing stopped early)/.test(error.message)) return;
    if (this.hasBegun && !this.isCutShort) return emit({ event: "stray", error });
    // One file that does not load stops them all. Without an end, each gets a run of its own.
    this.isCutShort = true;
    if (error.message.includes("config.webServer")) return console.error(error.message);
    this.begin();
    const file = planned.length === 1
      ? planned[0]
      : planned.find((each) =>
        each === thrown.location?.file || plugin.linesIn(error.stack, each).length > 0
      );
    if (file) emit({ event: "problem", file, error });
  }

  onEnd() {
    if (this.isCutShort) return;
    this.begin();
    emit({ event: "end" });
  }

  printsToStdio() {
    return false;
  }
};
