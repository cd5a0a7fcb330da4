import { assertEquals, assertRejects } from "@std/assert";
import { findBase } from "../../src/action/base.ts";
import type { Event } from "../../src/action/github.ts";
import { History } from "../../src/action/history.ts";
import { RedgreenError } from "../../src/base/errors.ts";
import { openRepository } from "../../src/git/repository.ts";
import { Project } from "../support/project.ts";
import { testWith } from "../support/toolchains.ts";
import { servePrivately } from "./private_origin.ts";
import { pullRequest, shallowCheckout, TOKEN } from "./workflow.ts";

const NONE = "0".repeat(40);
const GONE = "1".repeat(40);

/** main: root, fork, tip. topic leaves at fork, and is longer than the first deepening. */
async function branchedOrigin() {
  const origin = await Project.create();
  const root = await origin.commit({ a: "1" });
  const fork = await origin.commit({ a: "2" });
  await origin.git("tag", "-a", "-m", "One", "v1", root);
  await origin.git("checkout", "-q", "-b", "topic");
  for (let step = 0; step < 34; step++) await origin.git("commit", "-qm", "Step", "--allow-empty");
  const previous = await origin.git("rev-parse", "HEAD");
  const topic = await origin.commit({ b: "1" });
  await origin.git("checkout", "-q", "main");
  return { origin, root, fork, previous, topic, tip: await origin.commit({ a: "3" }) };
}

async function baseIn(checkout: string, event: Partial<Event>, named?: string, server = "") {
  const credentials = { server, token: server && TOKEN };
  const history = new History(await openRepository(checkout), credentials);
  const head = await history.require("HEAD");
  const usual = { name: "push", sha: head, ref: "", repository: { default_branch: "main" } };
  return findBase(history, { ...usual, ...event }, head, named);
}

Deno.test("each event finds its base from a checkout of one commit", async (t) => {
  const { origin, root, fork, previous, topic, tip } = await branchedOrigin();
  await using _ = origin;
  const { payload, ref: merge } = await pullRequest(origin);
  const request = { name: "pull_request", ...payload };
  const exactly = (commit: string) => ({ start: commit, tip: commit });
  const branch = { start: fork, tip };
  const [main, side] = ["refs/heads/main", "refs/heads/topic"];
  const situations: [string, string, Partial<Event>, object | undefined, string?][] = [
    ["a pull request", merge, request, exactly(tip)],
    ["a pull request's own head", side, request, branch],
    ["a merge queue", merge, { name: "merge_group", merge_group: { base_sha: tip } }, exactly(tip)],
    ["a push of two commits", main, { before: root }, exactly(root)],
    ["a push to a branch", side, { before: previous }, exactly(previous)],
    ["a new branch", side, { before: NONE }, branch],
    ["a force push to a branch", side, { before: previous, forced: true }, branch],
    ["a force push to main", main, { before: topic, forced: true }, { start: fork, tip: topic }],
    ["a force push over a lost commit", main, { before: GONE, forced: true }, exactly(fork)],
    ["the first push of a root commit", root, { before: NONE, ref: main }, undefined],
    ["a run by hand on main", main, { name: "workflow_dispatch" }, exactly(fork)],
    ["a named branch", side, { before: previous }, branch, "origin/main"],
    ["a named tag", main, {}, exactly(root), "v1"],
    ["a named ancestor", main, {}, exactly(root), "HEAD~2"],
  ];
  for (const [name, ref, event, expected, named] of situations) {
    await t.step(name, async () => {
      const checkout = await shallowCheckout(origin, ref);
      assertEquals(await baseIn(checkout, { ref, ...event }, named), expected);
    });
  }

  await t.step("what cannot be found is refused", async () => {
    const checkout = await shallowCheckout(origin, main);
    await assertRejects(() => baseIn(checkout, {}, "mian"), RedgreenError, 'named "mian"');
    const target = { ...request, name: "pull_request_target" };
    await assertRejects(() => baseIn(checkout, target), RedgreenError, "Run on pull_request");
  });

  await t.step("a full clone stays full", async () => {
    const checkout = await shallowCheckout(origin, main);
    await origin.git("-C", checkout, "fetch", "-q", "--unshallow", "origin", main);
    assertEquals(await baseIn(checkout, {}, "topic"), { start: fork, tip: topic });
    assertEquals((await openRepository(checkout)).shallow, false);
  });
});

Deno.test("a short way to an old common commit does not hide the merge base", async () => {
  const { origin, root, previous, topic } = await branchedOrigin();
  await using _ = origin;
  const commit = (...parents: string[]) =>
    origin.git("commit-tree", "-m", "Merge", ...parents.flatMap((id) => ["-p", id]), "main^{tree}");
  const early = await origin.git("rev-parse", `${previous}~33`);
  await origin.git("branch", "left", await commit(topic, root));
  await origin.git("branch", "right", await commit(early));
  const base = await baseIn(await shallowCheckout(origin, "left"), {}, "right");
  assertEquals(base?.start, early);
});

testWith("sh")("the token fetches where the checkout kept no credentials", async () => {
  await using origin = await Project.create({ a: "1" }, { a: "2" });
  const checkout = await shallowCheckout(origin, "main");
  await using server = servePrivately(origin);
  const { url } = server;
  await origin.git("-C", checkout, "remote", "set-url", "origin", `${url}/project`);
  const before = await origin.git("rev-parse", "main^");

  const elsewhere = "http://localhost";
  await assertRejects(() => baseIn(checkout, { before }, undefined, elsewhere), RedgreenError);
  assertEquals((await baseIn(checkout, { before }, undefined, url))?.start, before);
});
