// The shapes of chart that any kind of run can use. Each prints its values, so none depends on colour alone.
import * as Plot from "@observablehq/plot";
import { unique } from "../../../support/json.ts";
import type { ChartSpec } from "./plot.ts";
import { roundShare } from "./text.ts";
import type { Palette } from "./theme.ts";

type Options = ChartSpec["options"];

/** A share, from 0 to 1, with its denominator in `detail` and the way to its cases in `href`. */
export interface Datum {
  value: number | null;
  /** What the value would be if all its unresolved cases counted. */
  max?: number | null;
  text: string;
  detail: string;
  /** The whole of it in words, for a tooltip and a screen reader. */
  label: string;
  href?: string;
}

/** Wide enough for the broadest of the usual fallback fonts, since a saved chart is drawn without measuring. */
const LETTER = 7.2;
const SYMBOLS = ["circle", "square", "triangle", "diamond", "star"] as const;
const longest = (labels: string[]): number => Math.max(0, ...labels.map(({ length }) => length)) * LETTER;
const linked = { href: "href", title: "label", ariaLabel: "label" } as const;
const inert = { pointerEvents: "none", ariaHidden: "true" } as const;
const SHARES = {
  domain: [0, 1],
  ticks: 5,
  tickFormat: roundShare,
  tickSize: 0,
  grid: true,
  labelArrow: "none",
} as const;

const isUnsure = ({ value, max }: Datum): boolean => (max ?? 0) > (value ?? 1);

type Axes = Record<"row" | "column", string>;

/** A heading breaks at its hyphens. */
const columnWidth = (heads: string[]): number => Math.max(68, longest(heads.flatMap((id) => id.split("-"))) + 10);

/** Rows and columns change places when the columns would not fit, unless the chart is `fixed` and scrolls. */
export function heatMap(given: (Datum & Axes)[], titles: Axes, fixed = false): Options {
  return (available, { heat, track, ink, unknown, unknownWash }) => {
    const heads = unique(given.map(({ column }) => column));
    const isKept = fixed || heads.length * columnWidth(heads) + 80 <= available;
    const turned = <One extends Axes>(one: One): One => (isKept ? one : { ...one, row: one.column, column: one.row });
    const cells = given.map(turned);
    const [rows, columns] = [unique(cells.map(({ row }) => row)), unique(cells.map(({ column }) => column))];
    const marginLeft = longest(rows) + 38;
    const marginTop = 34 + 13 * Math.max(...columns.map((id) => id.split("-").length));
    const widthAt = (each: number): number => marginLeft + each * columns.length;
    const width = Math.max(widthAt(columnWidth(columns)), Math.min(available, widthAt(180)));
    const axis = { tickSize: 0, labelAnchor: "center" } as const;
    const colour = Plot.scale({ color: { type: "linear", domain: [0, 0.25, 0.5, 0.75, 1], range: heat } });
    // The colour of "none" is only for a cell that is known to have none.
    const fillOf = (cell: Datum): string =>
      cell.value === null ? track : cell.value === 0 && isUnsure(cell) ? unknownWash : colour.apply(cell.value);
    const text = {
      x: "column",
      y: "row",
      fill: (cell: Datum) => ((cell.value ?? 0) > 0.9 ? "#ffffff" : ink),
      ...inert,
    };
    return {
      width,
      height: marginTop + rows.length * (rows.length > 6 ? 44 : 62),
      margin: 0,
      marginTop,
      marginLeft,
      padding: 0.05,
      x: {
        domain: columns,
        axis: "top",
        label: turned(titles).column,
        ...axis,
        tickFormat: (id: string) => id.replaceAll("-", "\n"),
      },
      y: { domain: rows, label: turned(titles).row, ...axis },
      color: { type: "identity" },
      marks: [
        Plot.cell(cells, {
          x: "column",
          y: "row",
          rx: 6,
          fill: fillOf,
          stroke: (cell) => (isUnsure(cell) ? unknown : "none"),
          strokeWidth: 2,
          strokeDasharray: "4 3",
          ...linked,
        }),
        Plot.text(cells, { ...text, text: "text", dy: -7, fontSize: 14, fontWeight: 650 }),
        Plot.text(cells, { ...text, text: "detail", dy: 10, fontSize: 11 }),
      ],
    };
  };
}

/** Breaks between words, into lines that fit this width. */
const linesOf = (text: string, width: number): string[] =>
  text.match(new RegExp(`\\S.{0,${Math.max(8, Math.floor(width / LETTER) - 1)}}(?=\\s|$)|\\S+`, "gs")) ?? [""];

/** Names stand above their bars where they would leave them too little room. */
export function bars(data: (Datum & { name: string })[], step = 36): Options {
  return (available, { bar, track, ink, muted }) => {
    const names = data.map(({ name }) => name);
    const marginRight = 68 + longest(data.map(({ detail }) => detail));
    const width = Math.max(available, marginRight + 60);
    const isAbove = longest(names) + 18 + marginRight + 80 > width;
    const above = isAbove ? 13 * Math.max(...names.map((name) => linesOf(name, width).length)) + 4 : 0;
    const thickness = isAbove ? 16 : 0.7 * step;
    const each = isAbove ? above + thickness + 8 : step;
    const place = { y: "name", dy: above / 2 };
    const shape = { ...place, rx: 5, insetTop: (each - thickness) / 2, insetBottom: (each - thickness) / 2 };
    const figure = { ...place, x: () => 1, ...inert };
    const heading = Plot.text(data, {
      y: "name",
      text: ({ name }: { name: string }) => linesOf(name, width).join("\n"),
      frameAnchor: "left",
      lineAnchor: "bottom",
      dy: (above - thickness) / 2 - 4,
      ...inert,
    });
    return {
      width,
      height: data.length * each,
      margin: 0,
      marginLeft: isAbove ? 0 : longest(names) + 18,
      marginRight,
      x: { domain: [0, 1], axis: null },
      y: { domain: names, label: null, tickSize: 0, padding: 0, axis: isAbove ? null : "left" },
      marks: [
        isAbove ? heading : null,
        Plot.barX(data, { ...shape, x: () => 1, fill: track, ...linked }),
        Plot.barX(data, { ...shape, x: "value", fill: bar, ...inert }),
        Plot.text(data, { ...figure, text: "text", dx: 57, textAnchor: "end", fontWeight: 650, fill: ink }),
        Plot.text(data, { ...figure, text: "detail", dx: 65, textAnchor: "start", fill: muted }),
      ],
    };
  };
}

/** Series differ in shape as well as colour. The legend is drawn in the chart, so that it is saved with it. */
function seriesOf(
  names: string[],
  width: number,
  { series, ink }: Palette,
): Pick<Plot.PlotOptions, "color" | "symbol" | "marginTop"> & { legend: Plot.Markish[] } {
  const itemWidth = longest(names) + 26;
  const across = Math.max(1, Math.floor((width - 60) / itemWidth));
  const legendHeight = 18 * Math.ceil(names.length / across);
  const legend = names.flatMap((name, index) => {
    const dx = 6 + (index % across) * itemWidth;
    const place = {
      frameAnchor: "top-left",
      dy: 18 * Math.floor(index / across) - legendHeight - 8,
      ...inert,
    } as const;
    return [
      Plot.dot([name], { ...place, dx, r: 5, fill: Plot.identity, symbol: Plot.identity }),
      Plot.text([name], { ...place, dx: dx + 11, lineAnchor: "middle", fill: ink }),
    ];
  });
  return {
    color: { domain: names, range: series },
    symbol: { domain: names, range: SYMBOLS },
    marginTop: legendHeight + 20,
    legend,
  };
}

export type Point = Datum & { series: string; x: number; low?: number | null; high?: number | null };

/** Points at one place are drawn as nested outlines. A label is left out where it would cover another. */
export function scatter(points: Point[], xLabel: string, yLabel: string): Options {
  return (width, palette) => {
    const names = unique(points.map(({ series }) => series));
    const { legend, ...scales } = seriesOf(names, width, palette);
    // Both axes start a little below the lowest point, so that marks which crowd one corner come apart.
    const lowest = Math.min(0.6, ...points.flatMap(({ x, value }) => [x, value ?? 0]));
    const start = Math.max(0, Math.floor(10 * lowest - 1) / 10);
    const axis = { ...SHARES, domain: [start, 1], labelAnchor: "center", inset: 14 } as const;
    const near = (one: Point, other: Point): boolean =>
      Math.abs(one.x - other.x) * width < 40 * (1 - start) &&
      Math.abs((one.value ?? 0) - (other.value ?? 0)) < 0.05 * (1 - start);
    const labels = points
      .filter((point, index) => points.findIndex((other) => near(point, other)) === index)
      .map((point) => ({
        ...point,
        text: unique(points.filter((other) => near(point, other)).map(({ text }) => text)).join(" "),
      }));
    const meetsAxis = ({ x, text }: Point): boolean => ((x - start) / (1 - start)) * (width - 106) < longest([text]);
    const place = { x: "x", y: "value" };
    return {
      ...scales,
      height: 320,
      marginLeft: 58,
      marginBottom: 42,
      x: { ...axis, label: xLabel },
      y: { ...axis, label: yLabel },
      r: { type: "identity" },
      marks: [
        legend,
        Plot.dot(points, {
          ...place,
          stroke: "series",
          symbol: "series",
          strokeWidth: 2,
          fill: "series",
          fillOpacity: 0,
          r: (point) => Math.max(4, 12 - 3.5 * names.indexOf(point.series)),
          sort: { channel: "-r" },
          ...linked,
        }),
        [false, true].map((isRight) =>
          Plot.text(labels, {
            ...place,
            filter: (label: Point) => meetsAxis(label) === isRight,
            text: "text",
            dx: isRight ? 18 : -18,
            textAnchor: isRight ? "start" : "end",
            fill: palette.ink,
            stroke: palette.surface,
            ...inert,
          }),
        ),
      ],
    };
  };
}

/** The ticks whose labels have room on an axis of this length. Both ends are kept. */
function spaced(values: number[], format: (x: number) => string, length: number): number[] {
  const sorted = [...values].sort((a, b) => a - b);
  const [first = 0, last = 0] = [sorted[0], sorted.at(-1)];
  const gap = ((longest(sorted.map(format)) + 8) * (last - first)) / length;
  const kept = [first];
  for (const x of sorted.slice(1)) if (x === last || Math.min(x - (kept.at(-1) ?? 0), last - x) >= gap) kept.push(x);
  return kept;
}

/** An interval from 0 to 1, as of a single workflow, says nothing and gets no band. */
export function curves(points: Point[], xLabel: string, xFormat: (x: number) => string = String): Options {
  return (width, palette) => {
    const names = unique(points.map(({ series }) => series));
    const { legend, ...scales } = seriesOf(names, width, palette);
    const place = { x: "x", y: "value", stroke: "series" };
    return {
      ...scales,
      height: 340,
      marginLeft: 46,
      marginBottom: 42,
      x: {
        label: xLabel,
        labelAnchor: "center",
        labelArrow: "none",
        ticks: spaced(unique(points.map(({ x }) => x)), xFormat, width - 102),
        tickFormat: xFormat,
        tickSize: 0,
        inset: 18,
      },
      y: { ...SHARES, label: null, inset: 12 },
      r: { type: "identity" },
      marks: [
        legend,
        Plot.areaY(
          points.map((point) => (point.low === 0 && point.high === 1 ? { ...point, low: null } : point)),
          { x: "x", y1: "low", y2: "high", z: "series", fill: "series", fillOpacity: 0.08, ...inert },
        ),
        Plot.line(points, { ...place, strokeWidth: 2, ...inert }),
        Plot.ruleX(points.filter(isUnsure), {
          x: "x",
          y1: "value",
          y2: "max",
          stroke: "series",
          strokeWidth: 2,
          strokeDasharray: "4 3",
          ...inert,
        }),
        Plot.dot(points, {
          ...place,
          symbol: "series",
          fill: palette.surface,
          strokeWidth: 2,
          r: (point) => Math.max(3, 8 - 1.5 * names.indexOf(point.series)),
          sort: { channel: "-r" },
          ...linked,
        }),
      ],
    };
  };
}

/** A count that rises by one at each event, from 0 to `end` on the other axis. */
export function steps(events: { x: number; label: string }[], end: number, xLabel: string, yLabel: string): Options {
  const counted = events.map((event, index) => ({ ...event, y: index + 1 }));
  const line = [{ x: 0, y: 0 }, ...counted, { x: end, y: events.length }];
  const axis = { labelAnchor: "center", labelArrow: "none", tickSize: 0, tickFormat: "d", inset: 8 } as const;
  const top = Math.max(1, events.length);
  return (width, { bar }) => ({
    height: 280,
    marginLeft: 52,
    marginBottom: 42,
    x: { ...axis, domain: [0, Math.max(1, end)], ticks: Math.min(Math.max(1, end), width / 100), label: xLabel },
    y: { ...axis, domain: [0, top], ticks: Math.min(top, 5), grid: true, label: yLabel },
    marks: [
      Plot.line(line, { x: "x", y: "y", curve: "step-after", stroke: bar, strokeWidth: 2, ...inert }),
      Plot.dot(counted, { x: "x", y: "y", r: 4, fill: bar, title: "label", ariaLabel: "label" }),
    ],
  });
}
