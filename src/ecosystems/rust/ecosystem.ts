// Rust, with Cargo.
import type { Ecosystem } from "../../engine/ecosystems.ts";
import { conventions } from "./conventions.ts";

export const rust: Ecosystem = {
  extensions: [".rs"],
  conventions,
  runnerNames: ["cargo"],
  // Without one, Cargo would ask the registry for the newest versions before every run.
  spare: ["Cargo.lock"],
  language: async () => (await import("./syntax/rust.ts")).rust,
  tools: async () => (await import("./tools.ts")).tools,
};
