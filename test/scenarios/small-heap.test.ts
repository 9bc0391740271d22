// Small files that would take more memory than there is. Only a process of its own can show that they do not.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const built = (file) => JSON.stringify(pathToFileURL(join(ROOT, "dist", file)));
const LONG = "word ".repeat(40_000);
const HEADING = "id,metric,user\n";
const situation = (vary) => `format: 2\nvary: { ${vary} }\nsituations: [{ id: a, user: $v, case: {}, control: {} }]`;

/** The reader, the file, its text and what the refusal says. */
const FILES = [
  ["source", "aliases.yaml", `- &a ${LONG}\n${"- *a\n".repeat(190)}`, "limit on text"],
  ["expected", "nested.json", "[".repeat(5e5) + "]".repeat(5e5), "limit on nesting"],
  ["cases", "nested.yaml", `cases: ${"[".repeat(2e6)}`, "limit on nesting"],
  ["cases", "dashes.yaml", "- ".repeat(2e6), "limit on nesting"],
  ["cases", "flat.yaml", `[${"a,".repeat(2e6)}]`, "limit on values"],
  ["cases", "blank.yaml", "\n".repeat(8e6), "limit on lines"],
  [
    "cases",
    "shared.yaml",
    `system: ${LONG}\ncases:\n${times(2000, (n) => `- { id: c${n}, user: u }\n`)}`,
    "limit on text",
  ],
  ["cases", "itself.yaml", situation(`v: ${"$v ".repeat(30)}`), "limit on $variables"],
  ["cases", "wordings.yaml", situation(`v: ${"$w ".repeat(5000)}, w: ${LONG}`), "limit on $variables"],
  ["cases", "nested.jsonl", `{"user":${"[".repeat(4e6)}${"]".repeat(4e6)}}`, "levels of nesting"],
  ["cases", "wide.jsonl", `{"user":[${"{},".repeat(2e6)}{}]}`, "limit of 100000 values"],
  ["cases", "flood.jsonl", "{}\n".repeat(1e6), "more problems than"],
  ["cases", "filler.csv", `${HEADING}a,4.4.7,${"{{filler 99999}} ".repeat(1000)}`, "limit on filler"],
  ["labels", "blank.csv", `item,label${"\n".repeat(3e6)}`, "limit on lines"],
];

it("refuses each by its name and limit, within a heap of 256 MB", () => {
  const cwd = scratch();
  for (const [, name, text] of FILES) writeFileSync(join(cwd, name), text);
  const script = `
    import { entriesIn } from ${built("harness/output/expected.js")};
    import { readSheet } from ${built("harness/suites/pairs/judge/sheet.js")};
    import { userSets } from ${built("harness/suites/scorecard/probes/case-files.js")};
    import { readSource } from ${built("support/files/document.js")};
    const readers = { source: readSource, expected: entriesIn, labels: readSheet, cases: (file) => userSets([file]) };
    for (const [reader, name] of ${JSON.stringify(FILES.map((row) => row.slice(0, 2)))}) {
      try {
        readers[reader](name);
      } catch ({ problems }) {
        const { file, message } = problems.find(({ message }) => /limit|more problems/.test(message));
        console.log(file, message);
      }
    }`;
  const args = ["--max-old-space-size=256", "--input-type=module", "--eval", script];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  expect(stderr).toBe("");
  const said = stdout.trim().split("\n");
  expect(said.map((line) => [line.split(" ")[0], line])).toEqual(
    FILES.map(([, name, , limit]) => [name, expect.stringContaining(limit)]),
  );
});
