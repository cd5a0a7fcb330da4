// The `cargo test` command: how it starts, what it builds, and the user's own arguments.
import { RedgreenError } from "../../../base/errors.ts";
import type { Request } from "../../../engine/runner.ts";
import type { Crate, Package } from "../syntax/packages.ts";

/** One thing that Cargo builds and runs: a crate's tests, or the library's doctests. */
export interface Binary {
  owner: Package;
  crate: Crate;
  doctests: boolean;
  /** Cargo's arguments for the features that its tests need. */
  features: string[];
}

/** We choose what runs and how it prints. These would run namesakes, or hide the results. */
const OURS = {
  cargo: {
    switches:
      /^--(workspace|all|lib|bins|tests|examples|benches|all-targets|doc|no-run|no-fail-fast)$/,
    options:
      /^(-p|--(package|exclude|bin|test|example|bench|message-format|manifest-path|target-dir|color))$/,
  },
  harness: {
    switches: /^--(no-?capture|show-output|exact|report-time)$/,
    options: /^--(format|color)$/,
  },
};

export class CommandLine {
  /** Up to the word `test`. */
  readonly program: string[];
  readonly #cargo: string[];
  readonly #harness: string[];

  constructor({ prefix = ["cargo"], options }: Pick<Request, "prefix" | "options">) {
    if (prefix.includes("nextest")) {
      throw new RedgreenError(
        "Cannot read the output of cargo-nextest as that of `cargo test`. " +
          "Leave out --exec, or give the command with --cmd and its report with --junit.",
      );
    }
    const [program, given] = splitAt(prefix, "test");
    const [early, late] = [splitAt(given, "--"), splitAt(options.runnerArgs, "--")];
    this.program = program;
    this.#cargo = without([...early[0], ...late[0]], OURS.cargo);
    this.#harness = without([...early[1], ...late[1]], OURS.harness);
  }

  get choosesFeatures(): boolean {
    return this.#cargo.some((word) => /^(-F|--((all-|no-default-)?features))/.test(word));
  }

  /** Builds binaries of one package that have the same features. Doctests are only listed. */
  build(binaries: Binary[]): string[] {
    const argv = [...this.#start(binaries), "--message-format=json"];
    return binaries[0]!.doctests ? [...argv, "--", "--list"] : [...argv, "--no-run"];
  }

  list(binary: Binary): string[] {
    return [...this.#start([binary]), "--", "--list", "--format=terse"];
  }

  run(binary: Binary, filters: string[]): string[] {
    const start = this.#start([binary]);
    if (!binary.crate.harness && !binary.doctests) return [...start, "--", ...this.#harness];
    const exact = binary.doctests || filters.length === 0 ? [] : ["--exact"];
    return [
      ...start,
      "--",
      "--format=pretty",
      "--color=never",
      ...this.#harness,
      ...exact,
      ...filters,
    ];
  }

  /** As a person would type it. */
  typed(binaries: Binary[], filters: string[]): string[] {
    const after = [...this.#harness, ...filters];
    return [...this.#start(binaries), ...after.length > 0 ? ["--", ...after] : []];
  }

  #start(binaries: Binary[]): string[] {
    const { owner } = binaries[0]!;
    const selection = binaries.map(({ crate, doctests }) =>
      doctests ? "--doc" : crate.kind === "lib" ? "--lib" : `--${crate.kind}=${crate.name}`
    );
    return [
      ...this.program,
      "test",
      ...owner.hasDefaultMembers ? [`--package=${owner.name}`] : [],
      ...new Set([...selection, ...binaries.flatMap(({ features }) => features)]),
      ...this.#cargo,
    ];
  }
}

function splitAt(words: string[], divider: string): [string[], string[]] {
  const index = words.indexOf(divider);
  return index === -1 ? [words, []] : [words.slice(0, index), words.slice(index + 1)];
}

function without(words: string[], { switches, options }: typeof OURS.cargo): string[] {
  return words.filter((word, index) =>
    !switches.test(word) && !options.test(word.split("=")[0]!) &&
    !options.test(words[index - 1] ?? "")
  );
}
