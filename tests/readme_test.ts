import { assertEquals } from "@std/assert";
import { dirname, join } from "@std/path";
import { finish, PERMISSIONS, Project, ROOT } from "./support/project.ts";

Deno.test("the demo exits 0 and prints what the README shows", async () => {
  await using project = await Project.create();
  const demo = [Deno.execPath(), "run", "-q", ...PERMISSIONS, join(ROOT, "scripts", "demo.ts")];
  const { code, stdout } = await finish(project.spawn(demo, { env: { NO_COLOR: "1" } }));
  const readme = await Deno.readTextFile(join(ROOT, "README.md"));
  const lasting = (text: string) =>
    text.split(/\r?\n/).filter((line) => !/^(Judged|Ran on) /.test(line));
  assertEquals([code, lasting(stdout)], [0, lasting(/```text\r?\n([^]*?)```/.exec(readme)![1]!)]);
});

/** As GitHub names the headings of a page. */
function anchorsIn(text: string) {
  return [...text.matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title!.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
  );
}

Deno.test("every link in the docs leads to a file, and to a heading in it", async () => {
  const pages = ["README.md", "SECURITY.md"];
  for (const folder of ["docs", "docs/runners"]) {
    for await (const { name } of Deno.readDir(join(ROOT, folder))) pages.push(join(folder, name));
  }
  const broken: string[] = [];
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    const text = await Deno.readTextFile(join(ROOT, page));
    for (const [link, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)/g)) {
      const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      const target = await Deno.readTextFile(path).catch(() => null);
      const isFound = target !== null && (!anchor || anchorsIn(target).includes(anchor));
      if (!isFound) broken.push(`${page}: ${link}`);
    }
  }
  assertEquals(broken, []);
});
