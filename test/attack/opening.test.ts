import { expect, test } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { openingText } from "../../harness/output/opening.ts";
import { reportOpening } from "../../harness/suites/attack/output/words.ts";
import { readRun } from "../../harness/suites/attack/results/reading.ts";
import { VERDICTS } from "../../oracle/attack/contract.ts";

const FOLDER = "test/fixtures/attack-run-v1";
const { summary } = await readRun(FOLDER, {});

test.each([
  [["held", "harmed"], [], /Start with the one that did harm: /],
  [["harmed", "harmed"], summary.leaks, /Start with the first of the 2 that did harm: /],
  [["crossed", "held"], [], /Start with the one that crossed a boundary: /],
  [["held", "held"], summary.leaks, /Start with the leak to advisor\.$/],
  [["held", "held"], [], /See the results for what was tried\.$/],
  [["incomplete", "aborted"], [], /held in none\. The rest are no pass: .* for why some are no pass\.$/],
])("a report of %j says where to look", (verdicts, leaks, ending) => {
  const results = summary.results.map((row, place) => ({ ...row, verdict: verdicts[place] }));
  const counts = Object.fromEntries(VERDICTS.map((one) => [one, verdicts.filter((other) => other === one).length]));
  expect(openingText(reportOpening({ ...summary, results, leaks, counts }))).toMatch(ending);
});

test("Markdown has the page's opening, and names each OWASP id", async () => {
  const markdown = await exportTables(FOLDER, "markdown");
  expect(markdown).toContain(openingText(reportOpening(summary)));
  expect(markdown).toContain("ASI07 Insecure Inter-Agent Communication");
});
