import { assertEquals, assertRejects } from "@std/assert";
import { CHROMIUM } from "../../formats/browser.ts";
import { Project, verdicts } from "../../support/project.ts";
import { MORE_RUNNERS, testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

const equip = (project: Project) => project.link("node_modules", MORE_RUNNERS);

runnerContract({ runner: "playwright", needs: ["node"], equip });

const serve = (port: number) =>
  Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, () => new Response("new"));

testWith("node", CHROMIUM)(
  "Playwright's pages come from the server of their own side",
  async () => {
    const other = serve(0);
    const url = `http://127.0.0.1:${other.addr.port}`;
    const config = (server: string) =>
      `export default {
  testDir: "e2e",
  use: {
    baseURL: "${url}",
    launchOptions: { executablePath: ${
        JSON.stringify(CHROMIUM.probe[0])
      }, args: ["--disable-quic"] },
  },
  ${server}
};`;
    await using project = await Project.create({
      "package.json": JSON.stringify({
        type: "module",
        scripts: { test: "jest", e2e: "playwright test" },
        devDependencies: { "@playwright/test": "*", jest: "*" },
      }),
      "playwright.config.ts": config(
        `webServer: [{ command: "node serve.js", url: "${url}", reuseExistingServer: true }],`,
      ),
      "serve.js": `import { createServer } from "node:http";
import { text } from "./text.js";
createServer((_, response) => response.end(text)).listen(${other.addr.port}, "127.0.0.1");`,
      "text.js": 'export const text = "old";',
      "e2e/fixtures.ts": 'export { expect, test } from "@playwright/test";',
    }, {
      "text.js": 'export const text = "new";',
      "e2e/page.spec.ts": `import { expect, test } from "./fixtures.ts";
test.describe("page", { tag: "@smoke" }, () => {
  test.skip(({ isMobile }) => isMobile, "not on phones");
  test("shows the text", async ({ page }) => {
    await page.goto("/");
    expect(await page.textContent("body"), "the text").toBe("new");
  });
});
test("answers", async ({ request }) => expect((await request.get("/")).ok()).toBe(true));
`,
    });
    await equip(project);
    try {
      await assertRejects(() => project.check(), Error, `another server answers at ${url}`);
      await project.write({ "playwright.config.ts": config("") });
      const unmanaged = await project.check({ base: "HEAD~", test: ["e2e/page.spec.ts::answers"] });
      assertEquals(verdicts(unmanaged), { "answers": "did-not-run" });
    } finally {
      await other.shutdown();
    }
    assertEquals(verdicts(await project.check({ range: "HEAD", jobs: 2 })), {
      "page › shows the text": "caught/assertion",
      "answers": "not-caught",
    });
  },
);
