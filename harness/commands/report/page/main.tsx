import "../../../output/page/styles/theme.css";
import "../../../output/page/styles/kit.css";
import "../../../suites/hunt/page/hunt.css";
import "../../../suites/pairs/page/pair.css";
import { type ComponentChildren, options, render } from "preact";
import { decode } from "../../../output/page/files.ts";
import { visible } from "../../../output/page/text.ts";
import type { ReportData } from "../../../output/report-data.ts";
import { Shell } from "./shell.tsx";
import { pagesOf } from "./views.ts";

const shown = (child: ComponentChildren): ComponentChildren =>
  typeof child === "string" ? visible(child) : Array.isArray(child) ? child.map(shown) : child;

// The page's one boundary for text. Preact never reads a string as markup, and here none can reorder its neighbours.
options.vnode = ({ props }) => {
  if (props.children !== undefined) props.children = shown(props.children);
};

const root = document.getElementById("app") as HTMLElement;
decode<ReportData>("report")
  .then((report) => render(<Shell report={report} pages={pagesOf(report)} />, root))
  .catch((error) => root.replaceChildren(`This report could not be opened: ${error}`));
