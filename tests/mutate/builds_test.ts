// A mutant that does not build wastes the budget, so the real compilers get a say.
import { assert, assertEquals } from "@std/assert";
import { applyEdit } from "../../src/base/text_edit.ts";
import { finish, Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { mutantsOf } from "./snippets.ts";

/** Builds every mutant of a text at once, each in its own file, with `NAME` made unique. */
async function assertAllBuild(
  extension: string,
  text: string,
  build: (names: string[]) => { files: Record<string, string>; command: string[] },
): Promise<void> {
  const mutants = await mutantsOf(`a.${extension}`, text);
  assert(new Set(mutants.map(({ operator }) => operator)).size >= 12);
  const names = mutants.map((_, index) => `m${index}`);
  const { files, command } = build(names);
  mutants.forEach(({ edit }, index) => {
    files[`m${index}.${extension}`] = applyEdit(text, edit).replaceAll("NAME", names[index]!);
  });
  await using project = await Project.create();
  await project.write(files);
  const { code, stderr } = await finish(project.spawn(command));
  assertEquals(code, 0, stderr);
}

const GO = `package a

import (
	"bytes"
	"errors"
	"math"
	"sort"
	"strings"
)

func NAME(text string, sizes map[string]int, out *bytes.Buffer) (string, error) {
	defer out.Reset()
	names, once := []string{
		text,
	}, true
	sort.Strings(names)
	if size, ok := sizes[text]; ok && !once || size*size < len(names)-1 {
		return text, errors.New("too large")
	}
	for i := 0; i < int(math.Floor(2.5)); i++ {
		switch {
		case i == len(text):
			continue
		}
		sizes[text+"!"] += i
	}
	first := names[0]
	return strings.TrimSpace(first), nil
}

func NAMEBuffer(size int) bytes.Buffer {
	made := bytes.NewBuffer(make([]byte, size))
	return *made
}
`;

testWith("go")(
  "Go mutants leave no variable or import unused",
  () =>
    assertAllBuild("go", GO, () => ({
      files: { "go.mod": "module a\n\ngo 1.21\n" },
      command: ["go", "build", "."],
    })),
);

const RUST = `pub fn total(text: &str, limit: u8, extra: Option<usize>) -> Result<usize, String> {
    let mut sizes = vec![text.len()];
    let strict = true;
    let mut sum;
    sum = extra.unwrap_or(0);
    sizes.push(text.trim().len());
    for index in 0..sizes.len() {
        if !strict && limit as usize <= index {
            continue;
        }
        sum += sizes[index] * index;
    }
    let small = sum.min(255) == 0;
    if small {
        return Err("empty".into());
    }
    let result = sum;
    Ok(result)
}
`;

testWith("rust")(
  "Rust mutants build where unused code is denied",
  () =>
    assertAllBuild("rs", RUST, (names) => ({
      files: {
        "lib.rs": `#![deny(unused)]\n${names.map((name) => `pub mod ${name};\n`).join("")}`,
      },
      command: ["rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata", "lib.rs"],
    })),
);
