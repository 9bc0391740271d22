// The report's charts without a browser.
import { parseHTML } from "linkedom/worker";
import type { ReportData } from "../model.ts";
import { chartsOf } from "./kinds.ts";
import { svgOf } from "./kit/plot.ts";
import { remarksOf } from "./remarks.ts";

export function svgsOf(report: ReportData): [id: string, svg: string][] {
  const { document } = parseHTML("<!doctype html><html></html>");
  return chartsOf(report).map((spec) => [spec.id, svgOf(spec, remarksOf(report), document)]);
}
