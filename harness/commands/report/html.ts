// The page's file. No text of a run is written into its markup: all of it travels as base64.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "../../../support/errors.ts";
import { PACKAGE_ROOT } from "../../../support/package.ts";
import type { PackedBlock, ReportData } from "../../output/report-data.ts";

export const TITLE = "<title>protocanary report</title>";

/** A file that `scripts/bundle-report.mjs` made. */
export function bundled(name: string): string {
  const file = join(PACKAGE_ROOT, "dist", "report", name);
  if (existsSync(file)) return file;
  throw new InputError([{ file, message: "The report's page has not been built.", fix: 'Run "npm run build".' }]);
}

const inert = (id: string, bytes: Uint8Array): string =>
  `<script type="application/octet-stream" id="${id}">${Buffer.from(bytes).toString("base64")}</script>`;

/** The file a piece at a time, since that of a long run is large. */
export function* htmlPieces(report: ReportData, blocks: PackedBlock[]): Generator<string> {
  const [script = "", style = ""] = ["page.js", "page.css"].map((name) => readFileSync(bundled(name), "utf8"));
  const hash = createHash("sha256").update(script).digest("base64");
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
${TITLE}
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. "protocanary report --format markdown" gives its figures as text.</noscript>
<div id="app"></div>
${inert("report", gzipSync(JSON.stringify(report)))}
<script>${script}</script>
`;
  for (const [index, block] of blocks.entries())
    yield `${inert(`block-${index}`, typeof block === "function" ? block() : block)}\n`;
  yield "</body>\n</html>\n";
}
