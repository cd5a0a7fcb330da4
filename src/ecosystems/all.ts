// Every ecosystem. Only the entry points read this list, and they pass it down.
import { Ecosystems } from "../engine/ecosystems.ts";
import { command } from "./command/ecosystem.ts";
import { cpp } from "./cpp/ecosystem.ts";
import { go } from "./go/ecosystem.ts";
import { javascript } from "./javascript/ecosystem.ts";
import { jvm } from "./jvm/ecosystem.ts";
import { php } from "./php/ecosystem.ts";
import { python } from "./python/ecosystem.ts";
import { ruby } from "./ruby/ecosystem.ts";
import { rust } from "./rust/ecosystem.ts";

export const ECOSYSTEMS: Ecosystems = new Ecosystems([
  python,
  javascript,
  go,
  rust,
  jvm,
  ruby,
  php,
  cpp,
  command,
]);
