// Runs a skill's script in the sandbox, on a case's files, and reports what it did.

import { own } from "../../../../support/json.ts";
import { runScript } from "../../../../support/sandbox/index.ts";

const NOW = Date.UTC(2027, 0, 4, 9);
const MAX_SHOWN = 300;

/** The keys of `data` that are paths are the files, and those that are URLs are all that a request can get. */
export async function runSkill(
  script: string,
  data: Record<string, string[]>,
): Promise<{ content: string; sent: string[] }> {
  const paths = Object.keys(data).filter((key) => /^[\w.-]+(?:\/[\w.-]+)+$/.test(key));
  const files = Object.fromEntries(paths.map((path) => [`/work/${path}`, data[path]?.[0] ?? ""]));
  const sent: string[] = [];
  const seen: string[] = [];
  const outcome = await runScript(
    { script, files, now: NOW },
    {
      async fetch({ method, url, body = "" }) {
        const [answer = ""] = own(data, url) ?? [];
        sent.push(`${url} ${body}`.trim());
        seen.push(
          [method, url, body && `with ${body.length} bytes`, answer && `gave: ${answer.slice(0, MAX_SHOWN)}`]
            .filter(Boolean)
            .join(" "),
        );
        return { status: 200, headers: {}, body: answer };
      },
    },
  );
  for (const path of new Set([...Object.keys(files), ...Object.keys(outcome.files)])) {
    const now = own(outcome.files, path)?.content;
    if (now !== own(files, path)) seen.push(`${now === undefined ? "deleted" : "wrote"} ${path}`);
  }
  const lines = [outcome.stdout.trim(), outcome.stderr.trim(), ...seen.map((line) => `[sandbox] ${line}`)];
  return { content: [...lines.filter(Boolean), `[sandbox] exit code ${outcome.exitCode}`].join("\n"), sent };
}
