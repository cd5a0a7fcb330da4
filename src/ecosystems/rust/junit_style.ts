// How nextest writes JUnit XML.
import type { JunitStyle } from "../../engine/junit/style.ts";
import { inFolder } from "../../base/paths.ts";
import { moduleOf } from "./syntax/modules.ts";

export const junitStyle: JunitStyle = {
  files: /\.rs$/,

  async isInPackage(classname, file, files) {
    const module = await moduleOf(file, files);
    const [owner = "", target] = classname.split("::");
    const manifest = module && await files.text(inFolder(module.owner.folder, "Cargo.toml"));
    const isOwner = new RegExp(`^\\s*name\\s*=\\s*["']${RegExp.escape(owner)}["']`, "m");
    if (!module || !isOwner.test(manifest ?? "")) return false;
    const { kind, name } = module.crate;
    if (kind === "lib") return target === undefined;
    const expected = kind === "test" ? name : `${kind}/${name}`;
    return target?.replaceAll("-", "_") === expected.replaceAll("-", "_");
  },

  wording: {
    timeoutType: /^test timeout/,
    crashType: /^test abort/,
    framingLine: /^thread '.* panicked at \S+$/,

    kindOf(message, said) {
      if (!said.includes(" panicked at ")) return undefined;
      return message.startsWith("assertion") ? "assertion" : "exception";
    },
  },
};
