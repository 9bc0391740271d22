// A chart is a description, so that the page and the SVG export draw the same one.
import * as Plot from "@observablehq/plot";
import { visible } from "./text.ts";
import { PALETTES, type Palette } from "./theme.ts";

export interface ChartSpec {
  /** The name of its file. */
  id: string;
  title: string;
  note: string;
  options(width: number, palette: Palette): Plot.PlotOptions;
}

const FONT = "Inter, system-ui, -apple-system, 'Segoe UI', sans-serif";
const EXPORT_WIDTH = 960;
const clean = (text: string): string => visible(text).replace(/[\ufffe\uffff]/g, "\ufffd");

function cleanTree(node: Node): void {
  if (node.nodeType === node.TEXT_NODE) node.nodeValue = clean(node.nodeValue ?? "");
  const label = (node as Element).getAttribute?.("aria-label");
  if (label) (node as Element).setAttribute("aria-label", clean(label));
  for (const child of node.childNodes) cleanTree(child);
}

export function draw(spec: ChartSpec, width: number, palette: Palette, document: Document): Element {
  const style = `font-family:${FONT};font-size:12px;color:${palette.ink};background:${palette.surface};overflow:visible`;
  const svg = Plot.plot({ width, document, ariaLabel: spec.title, ...spec.options(width, palette) });
  svg.setAttribute("role", "group");
  // A label is read out only on an element with a role.
  for (const part of svg.querySelectorAll("[aria-label]"))
    part.setAttribute("role", part.localName === "g" ? "group" : "img");
  svg.setAttribute("style", style);
  cleanTree(svg);
  return svg;
}

const escaped = (text: string): string => clean(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** XML with no link in it. Node's DOM does not escape attributes as XML asks, so neither DOM is left to do it. */
function xmlOf(node: Node): string {
  if (node.nodeType === node.TEXT_NODE) return escaped(node.nodeValue ?? "");
  const { localName, attributes } = node as Element;
  const name = localName === "a" ? "g" : localName;
  const kept = [...attributes].filter((attribute) => !/href$|^xmlns/.test(attribute.name));
  const opening = [name, ...kept.map((attribute) => `${attribute.name}="${escaped(attribute.value)}"`)].join(" ");
  return `<${opening}>${[...node.childNodes].map(xmlOf).join("")}</${name}>`;
}

/** The chart as a file of its own, under its title and the lines that say where its figures come from. */
export function svgOf(spec: ChartSpec, remarks: string[], document: Document): string {
  const { light } = PALETTES;
  const chart = draw(spec, EXPORT_WIDTH, light, document);
  const lines = [spec.note, ...remarks].flatMap((remark) => remark.match(/\S.{0,129}(?=\s|$)|\S{1,130}/gs) ?? []);
  const top = 48 + 17 * lines.length;
  // A chart with many columns takes more room than it was offered.
  const width = Math.max(EXPORT_WIDTH, Number(chart.getAttribute("width"))) + 40;
  const height = top + Number(chart.getAttribute("height")) + 20;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}">`,
    `<rect width="100%" height="100%" fill="${light.surface}"/>`,
    `<text x="20" y="30" font-size="16" font-weight="600" fill="${light.ink}">${escaped(spec.title)}</text>`,
    ...lines.map(
      (line, row) => `<text x="20" y="${50 + 17 * row}" font-size="12" fill="${light.muted}">${escaped(line)}</text>`,
    ),
    `<g transform="translate(20,${top})">${xmlOf(chart)}</g>`,
    "</svg>\n",
  ].join("\n");
}
