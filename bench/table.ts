// Figures as a Markdown table, and that table's place in docs/performance.md.
import { type Figure, median, type Ratio } from "./measure.ts";

const [START, END] = ["<!-- bench:start -->", "<!-- bench:end -->"];
const HEAD = ["| Row | Measure | Ratio | Range | Target | Met | Figures |", `|${" --- |".repeat(7)}`];

const ratioOf = (figure: Ratio): number => figure.over / figure.under;
const isMeasured = (figure: Figure): figure is Figure & Ratio => !("notMeasured" in figure);

/** The round that stands for all: the median, or of two in the middle the one that is worse for the target. */
function typical(rounds: Figure[]): Figure {
  if (!rounds.every(isMeasured)) return rounds.find((figure) => !isMeasured(figure)) as Figure;
  return median(rounds, (figure) => ("atMost" in figure.target ? 1 : -1) * ratioOf(figure));
}

export function isMet(rounds: Figure[]): boolean | undefined {
  const figure = typical(rounds);
  if (!isMeasured(figure)) return undefined;
  return "atMost" in figure.target ? ratioOf(figure) <= figure.target.atMost : ratioOf(figure) >= figure.target.atLeast;
}

function rangeOf(rounds: Figure[]): string {
  const ratios = rounds.filter(isMeasured).map(ratioOf);
  return ratios.length < 2 ? "once" : `${Math.min(...ratios).toFixed(2)}-${Math.max(...ratios).toFixed(2)}`;
}

/** One measure, as each round found it. */
export function lineOf(row: string, rounds: Figure[]): string {
  const figure = typical(rounds);
  const target = "atMost" in figure.target ? `at most ${figure.target.atMost}` : `at least ${figure.target.atLeast}`;
  const short = (value: number): number => Number(value.toPrecision(3));
  const cells = isMeasured(figure)
    ? [
        ratioOf(figure).toFixed(2),
        rangeOf(rounds),
        target,
        isMet(rounds) ? "yes" : "no",
        `${short(figure.over)} ÷ ${short(figure.under)} ${figure.unit}${figure.note ? `; ${figure.note}` : ""}`,
      ]
    : ["", "", target, "not measured", figure.notMeasured];
  return `| ${[`\`${row}\``, figure.measure, ...cells].join(" | ")} |`;
}

export const tableOf = (lines: string[]): string => [...HEAD, ...lines].join("\n");

/** The page with its table replaced. `caption` says where and how the figures were taken. */
export function withTable(page: string, caption: string, lines: string[]): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`The page has no ${START} and ${END}`);
  return `${page.slice(0, start)}${START}\n\n${caption}\n\n${tableOf(lines)}\n\n${page.slice(end)}`;
}
