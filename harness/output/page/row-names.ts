import type { Plot } from "@observablehq/plot";

/** Keeps the names of a chart's rows in view while its cells scroll sideways, unless they would hide most of it. */
export function pinRowNames(holder: HTMLElement, svg: Element & Plot): void {
  holder.onscroll = null;
  const [margin] = svg.scale("x")?.range ?? [];
  if (svg.scale("y")?.type !== "band" || holder.scrollWidth <= holder.clientWidth) return;
  if (typeof margin !== "number" || margin > 0.65 * holder.clientWidth) return;
  const create = (name: string): SVGElement => document.createElementNS(svg.namespaceURI, name) as SVGElement;
  const [names, ground] = [create("g"), create("rect")];
  ground.setAttribute("width", String(margin));
  ground.setAttribute("height", "100%");
  ground.style.fill = "var(--surface)";
  names.append(ground, ...svg.querySelectorAll('[aria-label^="y-axis"]'));
  svg.append(names);
  // A cell that the keyboard reaches must not come to rest under the names.
  holder.style.scrollPaddingLeft = `${margin}px`;
  holder.onscroll = () => names.setAttribute("transform", `translate(${holder.scrollLeft})`);
  names.setAttribute("transform", `translate(${holder.scrollLeft})`);
}
