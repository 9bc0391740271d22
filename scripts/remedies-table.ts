// Writes the designer's table in docs/risks.md from a whole run of `protocanary remedies`. Give it the run's folder.
import { readFileSync, writeFileSync } from "node:fs";
import { costText, stopperText } from "../harness/suites/pairs/remedies/document.ts";
import { readRemedies } from "../harness/suites/pairs/remedies/reading.ts";
import { isDecided } from "../harness/suites/pairs/remedies/summary.ts";

const PAGE = new URL("../docs/risks.md", import.meta.url);

const { summary } = await readRemedies(process.argv[2] ?? "", {});
if (!isDecided(summary)) throw new Error("This run leaves some carriers or costs unknown.");

// A protocol's designer has nothing to change for these, so they are only named.
const agentOnly = summary.carriers.filter((row) => stopperText(row) === "Only the agent");
const rows = summary.carriers
  .filter((row) => !agentOnly.includes(row))
  .map((row) => {
    const cost = summary.costs.flatMap((one) => (row.by.includes(one.patch) ? costText(one) : []));
    return `| \`${row.carrier}\` | ${stopperText(row)} | ${cost.join(" / ")} | ${row.section} |`;
  });
const table = ["| Carrier | Stopped by | Cost | Section |", "|---|---|---|---|", ...rows].join("\n");
const others = `Only the agent stops the others: ${agentOnly.map(({ carrier }) => `\`${carrier}\``).join(", ")}.`;
writeFileSync(
  PAGE,
  readFileSync(PAGE, "utf8").replace(/(?<=<!-- Generated .*-->\n\n)[\s\S]*/, () => `${table}\n\n${others}\n`),
);
