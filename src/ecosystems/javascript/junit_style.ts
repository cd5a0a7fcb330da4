// How jest-junit, vitest and node:test write JUnit XML.
import type { JunitStyle } from "../../engine/junit/style.ts";

export const junitStyle: JunitStyle = {
  files: /\.[cm]?[jt]sx?$/,
  hasTitles: true,

  wording: {
    excusedFailure: /^todo$/,
    timeoutType: /testTimeoutFailure/,
    assertionMessage:
      /^(\w*Error: )?(expect[.(]|Snapshot )|^TestingLibraryElementError|^(Error: )?(Unable to find an element|Found multiple elements) with /,
    missingName: [/([\w$]+)\)? is not a (?:function|constructor)/],

    loadError({ name, classname, notes }, message) {
      const isFile = name === classname && /^\S+\.[cm]?[jt]sx?$/.test(name);
      const hasFailed = `${classname}${name}`.includes("Test suite failed to run") ||
        (isFile && notes.some(({ tag }) => tag === "failure"));
      return hasFailed ? message : undefined;
    },
  },
};
