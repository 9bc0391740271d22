import type { Plot } from "@observablehq/plot";
import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useRef } from "preact/hooks";
import { addKeys } from "./chart-keys.ts";
import { download } from "./files.ts";
import { Card } from "./parts.tsx";
import { type ChartSpec, draw, svgOf } from "./plot.ts";
import { pinRowNames } from "./row-names.ts";
import { PALETTES, ThemeContext } from "./theme.ts";
import { useWidth } from "./width.ts";

/** The lines that go with a saved chart: its agents, and any warning. */
export const RemarksContext = createContext<string[]>([]);

export function Chart({
  spec,
  controls,
  children,
}: {
  spec: ChartSpec;
  controls?: ComponentChildren;
  children?: ComponentChildren;
}): VNode {
  const [theme, remarks] = [useContext(ThemeContext), useContext(RemarksContext)];
  const holder = useRef<HTMLDivElement>(null);
  const redraw = (element: HTMLElement): void => {
    const svg = draw(spec, element.clientWidth, PALETTES[theme], document);
    element.replaceChildren(svg);
    pinRowNames(element, svg as Element & Plot);
    addKeys(svg as SVGElement);
  };
  useWidth(holder, redraw, [spec, theme]);
  const save = (
    <button
      type="button"
      aria-label={`Save ${spec.title} as SVG`}
      onClick={() => download(`${spec.id}.svg`, "image/svg+xml", svgOf(spec, remarks, document))}
    >
      ↓ SVG
    </button>
  );
  return (
    <Card title={spec.title} note={spec.note} controls={[controls, save]}>
      <div class="chart" data-chart={spec.id} ref={holder} />
      {children}
    </Card>
  );
}
