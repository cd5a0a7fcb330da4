// Serves a repository only to those who have the token.
import type { Project } from "../support/project.ts";
import { TOKEN } from "./workflow.ts";

export function servePrivately(origin: Project) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (request.headers.get("authorization") === `Basic ${btoa(`x-access-token:${TOKEN}`)}`) {
      return uploadPack(origin, request);
    }
    return new Response("", { status: 401, headers: { "www-authenticate": "Basic" } });
  });
  return Object.assign(server, { url: `http://127.0.0.1:${server.addr.port}` });
}

/** Git's smart HTTP protocol, version 2. */
async function uploadPack(origin: Project, request: Request): Promise<Response> {
  const isGreeting = request.method === "GET";
  const child = new Deno.Command("git", {
    args: [
      "upload-pack",
      "--stateless-rpc",
      ...isGreeting ? ["--advertise-refs"] : [],
      origin.root,
    ],
    env: { GIT_PROTOCOL: "version=2" },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await (request.body?.pipeTo(child.stdin) ?? child.stdin.close());
  const type = `application/x-git-upload-pack-${isGreeting ? "advertisement" : "result"}`;
  return new Response((await child.output()).stdout, { headers: { "content-type": type } });
}
