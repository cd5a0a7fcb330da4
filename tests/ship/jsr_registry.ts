// As much of JSR as `deno publish` and `deno run jsr:` talk to.
import { createHash } from "node:crypto";
import { join } from "@std/path";
import type { Project } from "../support/project.ts";
import { assertSucceeds } from "./bare_machine.ts";

/** What the real server refuses, and `deno publish` lets through. */
function refusalOf(path: string, text: string): string | undefined {
  if (/\.c[jt]s$/.test(path)) return "CommonJS is not allowed";
  if (path.endsWith(".ts") && /\bwith:? \{\s*type: "text"/.test(text)) {
    return 'The import attribute type of "text" is unsupported.';
  }
}

export function serveRegistry(host: Project) {
  const files = new Map<string, BodyInit>();

  const accept = async (name: string, version: string, request: Request): Promise<Response> => {
    const cwd = await Deno.makeTempDir({ dir: host.folder });
    await Deno.writeFile(`${cwd}.tgz`, await request.bytes());
    const { stdout } = await assertSucceeds(host.spawn(["tar", "-tzf", `${cwd}.tgz`], { cwd }));
    await assertSucceeds(host.spawn(["tar", "-xzf", `${cwd}.tgz`], { cwd }));
    const manifest: Record<string, object> = {};
    for (const path of stdout.trim().split("\n").map((entry) => join("/", entry))) {
      const bytes = await Deno.readFile(join(cwd, path));
      const refusal = refusalOf(path, new TextDecoder().decode(bytes));
      if (refusal) {
        const error = { code: "graphError", message: `${path}: ${refusal}` };
        return Response.json({ id: "task", status: "failure", error });
      }
      const checksum = `sha256-${createHash("sha256").update(bytes).digest("hex")}`;
      manifest[path] = { size: bytes.length, checksum };
      files.set(`/${name}/${version}${path}`, bytes);
    }
    const config = JSON.parse(await Deno.readTextFile(join(cwd, "deno.json")));
    const exports = typeof config.exports === "string" ? { ".": config.exports } : config.exports;
    files.set(`/${name}/${version}_meta.json`, JSON.stringify({ manifest, exports }));
    files.set(`/${name}/meta.json`, JSON.stringify({ versions: { [version]: {} } }));
    return Response.json({ id: "task", status: "success" });
  };

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname;
    const [, scope, name, version] =
      /^\/api\/scopes\/(.+?)\/packages\/(.+?)(?:\/versions\/(.+))?$/.exec(path) ?? [];
    if (request.method === "POST") return accept(`@${scope}/${name}`, version, request);
    if (name && !version) return Response.json({});
    const body = files.get(path);
    return body === undefined ? Response.json({}, { status: 404 }) : new Response(body);
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}/` });
}
