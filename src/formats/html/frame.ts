// What every page of ours starts and ends with.
import { createHash } from "node:crypto";
import { Markup, markup } from "./markup.ts";
import style from "./page.css" with { type: "text" };

export function frameOf(title: string, sources: string[], moreStyle = ""): [Markup, Markup] {
  // A browser hashes a script after it has made all line ends alike.
  const scripts = sources.map((code) => code.replace(/\r\n?/g, "\n"));
  const start = markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(scripts)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(style + moreStyle)}</style>
</head>
<body>
`;
  return [
    start,
    markup`${
      scripts.map((code) => markup`<script>${new Markup(code)}</script>\n`)
    }</body>\n</html>\n`,
  ];
}

/** The page loads nothing and runs only our scripts, whatever the code under review contains. */
function policyFor(scripts: string[]): string {
  const hashes = scripts.map((code) =>
    `'sha256-${createHash("sha256").update(code).digest("base64")}'`
  );
  return "default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
    `script-src ${hashes.join(" ") || "'none'"}`;
}
