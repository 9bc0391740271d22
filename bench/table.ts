// Figures as a Markdown table, and that table's place in docs/performance.md.
import type { Figure } from "./measure.ts";

const [START, END] = ["<!-- bench:start -->", "<!-- bench:end -->"];
const HEAD = ["| Row | Measure | Ratio | Target | Met | Figures | Machine |", `|${" --- |".repeat(7)}`];

export function isMet(figure: Figure): boolean | undefined {
  if ("notMeasured" in figure) return undefined;
  const ratio = figure.over / figure.under;
  return "atMost" in figure.target ? ratio <= figure.target.atMost : ratio >= figure.target.atLeast;
}

export function lineOf(row: string, figure: Figure, machine: string): string {
  const target = "atMost" in figure.target ? `at most ${figure.target.atMost}` : `at least ${figure.target.atLeast}`;
  const short = (value: number): number => Number(value.toPrecision(3));
  const cells =
    "notMeasured" in figure
      ? ["", target, "not measured", figure.notMeasured]
      : [
          (figure.over / figure.under).toFixed(2),
          target,
          isMet(figure) ? "yes" : "no",
          `${short(figure.over)} ÷ ${short(figure.under)} ${figure.unit}${figure.note ? `; ${figure.note}` : ""}`,
        ];
  return `| ${[`\`${row}\``, figure.measure, ...cells, machine].join(" | ")} |`;
}

export const tableOf = (lines: string[]): string => [...HEAD, ...lines].join("\n");

/** The page with these rows' lines replaced. The other rows keep theirs. */
export function withLines(page: string, rows: string[], fresh: Map<string, string[]>): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`The page has no ${START} and ${END}`);
  const old = page.slice(start, end).split("\n");
  const lines = rows.flatMap((row) => fresh.get(row) ?? old.filter((line) => line.startsWith(`| \`${row}\` |`)));
  return `${page.slice(0, start)}${START}\n\n${tableOf(lines)}\n\n${page.slice(end)}`;
}
