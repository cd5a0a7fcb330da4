// How pytest writes JUnit XML.
import { classWords, type JunitStyle } from "../../engine/junit/style.ts";

export const junitStyle: JunitStyle = {
  files: /\.py$/,

  classesOf(classname, module) {
    const words = classWords(classname);
    return words.slice(words.lastIndexOf(module) + 1);
  },

  wording: {
    expectedFailure: /^pytest\.xfail$/,
    unexpectedPass: /^\[XPASS\(strict\)\]|^(Failed: )?Unexpected success/,
    missingName: [
      /(?:has no attribute|does not have the attribute|cannot import name|keyword argument) '(\w+)'/,
      /No module named '(?:\w+\.)*(\w+)'/,
    ],

    loadError({ notes }, message) {
      if (!notes.some((note) => note.message === "collection failure")) return undefined;
      return notes[0]!.text.match(/(?<=^E +)\S.*/gm)?.at(-1) ?? message;
    },
  },
};
