// A page in headless Chromium, with no network, and all that went wrong in it.
import { existsSync } from "node:fs";
import { join, toFileUrl } from "@std/path";
import { chromium, type Page } from "playwright-core";
import type { Toolchain } from "../support/toolchains.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findBrowser(): string {
  const folders = (Deno.env.get("PATH") ?? "").split(Deno.build.os === "windows" ? ";" : ":");
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return Deno.env.get("CHROME_BIN") ?? candidates.find(existsSync) ?? "chromium";
}

export const CHROMIUM: Toolchain = {
  probe: [findBrowser(), "--version"],
  hint: "install Chromium or Chrome, or name it in CHROME_BIN",
};

export interface OpenPage extends AsyncDisposable {
  page: Page;
  /** Errors, dialogs, and requests for anything but the page itself. */
  incidents: string[];
}

export async function openInBrowser(path: string): Promise<OpenPage> {
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--disable-gpu", "--disable-quic"],
    timeout: 0,
  });
  const page = await browser.newPage({ offline: true, viewport: { width: 1100, height: 800 } });
  page.setDefaultTimeout(120_000);
  const url = toFileUrl(path).href;
  const incidents: string[] = [];
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => message.type() === "error" && incidents.push(message.text()));
  page.on("dialog", (dialog) => {
    incidents.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  page.on("request", (request) => request.url().startsWith(url) || incidents.push(request.url()));
  await page.goto(url);
  return { page, incidents, [Symbol.asyncDispose]: () => browser.close() };
}
