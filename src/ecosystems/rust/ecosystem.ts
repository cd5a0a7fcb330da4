// Rust, with Cargo.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";
import { rust as language } from "./syntax/rust.ts";

export const rust: Ecosystem = {
  languages: [language],
  conventions,
  runnerNames: ["cargo"],
  runnableFiles: /\.rs$/,
  // Without one, Cargo would ask the registry for the newest versions before every run.
  spare: ["Cargo.lock"],
  tools: () => import("./tools.ts"),
};
