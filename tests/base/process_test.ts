import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { RedgreenError } from "../../main.ts";
import { CappedText, LineSplitter } from "../../src/base/output.ts";
import { type Command, runProcess, type Supervision } from "../../src/base/process.ts";
import { finish, Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { assertGone } from "./processes.ts";

const test = testWith("sh");

function run(script: string, command: Partial<Command> = {}, rules: Partial<Supervision> = {}) {
  return runProcess({ argv: ["sh", "-c", script], cwd: "/", ...command }, {
    env: Deno.env.toObject(),
    timeoutMs: 600_000,
    signal: new AbortController().signal,
    ...rules,
  });
}

test("a stop ends children too, even those in a session of their own", async () => {
  const detach = `const { pid } = new Deno.Command("sleep", { args: ["300"], detached: true })
    .spawn(); console.log(String(pid))`;
  const controller = new AbortController();
  const pids: number[] = [];
  const onLine = (line: string) =>
    pids.push(Number(line)) === 2 && controller.abort(new Error("x"));
  const script = `sleep 300 & echo $!; '${Deno.execPath()}' eval '${detach}'; wait`;
  await assertRejects(() => run(script, { onLine }, { signal: controller.signal }), Error, "x");
  await assertGone(pids);
});

test("a time limit ends a program that ignores polite signals", async () => {
  const exit = await run("trap '' TERM INT; sleep 300", {}, { timeoutMs: 100 });
  assertEquals([exit.timedOut, exit.signal], [true, "SIGKILL"]);
});

test("what a program leaves running ends with it, and is not waited for", async () => {
  const { code, stdout } = await run("sleep 300 & echo $!; cat; exit 3");
  assertEquals(code, 3);
  await assertGone([Number(stdout)]);
});

test("a missing program and a missing folder are told apart", () => {
  assertThrows(() => run("", { argv: ["no-such-program"] }), RedgreenError, "not installed");
  assertThrows(() => run("", { cwd: "/no/such/folder" }), RedgreenError, "there is no folder");
});

test("1 GB of output raises our memory by less than 50 MB, and its end is kept", async () => {
  const measure = `
    import { runProcess } from "${import.meta.resolve("../../src/base/process.ts")}";
    const before = Deno.memoryUsage().rss;
    let peak = before;
    const sample = setInterval(() => peak = Math.max(peak, Deno.memoryUsage().rss), 20);
    const script = "head -c 500000000 /dev/zero >&2; head -c 500000000 /dev/zero; echo; echo end";
    const { stdout } = await runProcess(
      { argv: ["sh", "-c", script], cwd: "/", onLine() {} },
      { env: Deno.env.toObject(), timeoutMs: 600000, signal: new AbortController().signal },
    );
    clearInterval(sample);
    console.log(JSON.stringify([(peak - before) / 1e6, stdout.slice(-4)]));`;
  await using project = await Project.create();
  const child = project.spawn([Deno.execPath(), "eval", measure], { cwd: import.meta.dirname });
  const [megabytes, end] = JSON.parse((await finish(child)).stdout);
  assert(megabytes < 50, `${megabytes} MB`);
  assertEquals(end, "end\n");
});

Deno.test("output reads the same however it is cut into chunks", () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "é", "😀", " ") }), {
    minLength: 1,
  });
  const property = fc.property(lines, fc.integer({ min: 1, max: 9 }), (sent, size) => {
    const text = sent.map((line) => `${line}\r\n`).join("");
    const bytes = new TextEncoder().encode(text);
    const heard: string[] = [];
    const [whole, splitter] = [new CappedText(), new LineSplitter((line) => heard.push(line))];
    for (let at = 0; at < bytes.length; at += size) {
      for (const sink of [whole, splitter]) sink.write(bytes.subarray(at, at + size));
    }
    splitter.close();
    assertEquals([whole.text(), heard], [text, sent]);
  });
  fc.assert(property, { seed: 1 });
});
