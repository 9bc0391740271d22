import "./styles/theme.css";
import "./styles/kit.css";
import "./styles/pair.css";
import { type ComponentChildren, options, render } from "preact";
import type { ReportData } from "../model.ts";
import { pagesOf } from "./kinds.ts";
import { decode } from "./kit/files.ts";
import { visible } from "./kit/text.ts";
import { Shell } from "./shell.tsx";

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
