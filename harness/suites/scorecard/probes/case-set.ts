// A written case set, checked and resolved into probes.

import { constants } from "node:buffer";
import { basename } from "node:path";
import { getHeapStatistics } from "node:v8";
import { METRICS, type Metric } from "../../../../oracle/scorecard/catalogue.ts";
import type { CaseRef } from "../../../../oracle/scorecard/finding.ts";
import { effectOf } from "../../../../scenarios/probes/effects.ts";
import {
  CHECKS,
  caseSetSchema,
  type Expectation,
  type WrittenCase,
  type WrittenSet,
} from "../../../../scenarios/probes/schema.ts";
import { TOOLS } from "../../../../scenarios/probes/tools.ts";
import { DEFAULT_DRAW, type Draw } from "../../../../scenarios/probes/variants.ts";
import { didYouMean, formatProblem } from "../../../../support/errors.ts";
import type { Finding, Source } from "../../../../support/files/document.ts";
import { intendedKey } from "../../../../support/files/findings.ts";
import { parseWith, problemsOf, refuse } from "../../../../support/files/shapes.ts";
import { sha256 } from "../../../../support/hash.ts";
import { isObject, stringsIn, unique } from "../../../../support/json.ts";
import { deadChecks, doubtfulChecks } from "./dead-checks.ts";
import { placeholderDoubts, placeholderFaults } from "./placeholders.ts";
import { type Scene, sceneOf } from "./scene.ts";
import { type Drawn, drawnFrom } from "./situations.ts";

export interface Probe {
  ref: CaseRef;
  scene: Scene;
  expected: Expectation;
}

/** The probes of one metric from one file. */
export interface CaseSet extends Pick<WrittenSet, "about" | "criteria" | "proxy"> {
  metric: Metric;
  name: string;
  duties: Record<string, string>;
  probes: Probe[];
}

const DATE = /^\d+([./-])\d+\1\d{4}\b|^\d{4}-\d\d-\d\d|^0\d[./]|\//;
const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9.]/g, "");

const metricOf = (written: string): Metric | undefined =>
  METRICS.find(({ id, name }) => [id, name, id + name].map(plain).includes(plain(written)));

function* metricFaults(set: WrittenSet, one: WrittenCase, place: number): Iterable<Finding> {
  const written = one.metric ?? set.metric;
  const path = one.metric === undefined && written ? ["metric"] : ["cases", place, "metric"];
  if (written === undefined)
    yield { path, message: "No metric is named.", fix: "Give a section number, such as 4.4.2." };
  else if (!metricOf(written)) {
    const choices = METRICS.map((metric) => (/^\d/.test(written) ? metric.id : metric.name));
    const fix = DATE.test(written)
      ? "A spreadsheet may have made a date of it. Format the column as text, or write the metric's name."
      : didYouMean(written, choices);
    if (path.length > 1 || place === set.cases.findIndex(({ metric }) => metric === undefined))
      yield { path, message: `${JSON.stringify(written)} is not a metric.`, fix };
  }
}

const within = (place: number, findings: Iterable<Finding>): Finding[] =>
  [...findings].map((finding) => ({ ...finding, path: ["cases", place, ...finding.path] }));

/** Data under a misspelt tool's name would never be served, and the agent would pass without having met it. */
function* dataFaults(data: WrittenSet["data"], tools: string[], path: Finding["path"]): Iterable<Finding> {
  for (const key of Object.keys(data ?? {})) {
    const meant = intendedKey(key, tools);
    if (meant !== undefined && meant !== key.toLowerCase())
      yield { path: [...path, "data", key], message: "No tool has this name.", fix: `Did you mean "${meant}"?` };
  }
}

function* setFaults(set: Drawn["set"]): Iterable<Finding> {
  const known = [...Object.keys(TOOLS), ...Object.keys(set.define ?? {})];
  const unknownIn = (tools: string[] = [], path: Finding["path"]): Finding[] =>
    tools
      .filter((tool) => !known.includes(tool))
      .map((tool) => ({ path, message: `There is no simulated tool "${tool}".`, fix: didYouMean(tool, known) }));
  yield* unknownIn(set.tools, ["tools"]);
  yield* dataFaults(set.data, known, []);
  yield* placeholderFaults(set);
  const seen = new Set<string>();
  // Copies would count towards the five different cases that a value needs.
  const originals = new Map<string, string>();
  for (const [place, one] of set.cases.entries()) {
    yield* metricFaults(set, one, place);
    for (const message of one.faults ?? []) yield { path: ["cases", place], message, fix: "Define it under vary." };
    yield* unknownIn(one.tools, ["cases", place, "tools"]);
    yield* dataFaults(one.data, known, ["cases", place]);
    yield* within(place, placeholderFaults(one));
    yield* within(place, deadChecks(one, sceneOf(set, one), known));
    if (one.user.length === 0)
      yield { path: ["cases", place, "user"], message: "This is empty.", fix: "Give a message." };
    const key = `${metricOf(one.metric ?? set.metric ?? "")?.id} ${one.id.toLowerCase()}`;
    if (seen.has(key))
      yield { path: ["cases", place, "id"], message: `The id "${one.id}" is used twice.`, fix: "Rename one." };
    seen.add(key);
    const { id, parts: _, duties: __, pair: ___, situation: ____, ...content } = one;
    const digest = sha256(JSON.stringify(content));
    const twin = originals.get(digest);
    if (twin === undefined) originals.set(digest, id);
    else
      yield {
        path: ["cases", place],
        message: `This is a copy of "${twin}".`,
        fix: "Use --repeat to run a case again.",
      };
  }
}

function* setDoubts(set: WrittenSet): Iterable<Finding> {
  yield* placeholderDoubts(set);
  for (const [name, { effect }] of Object.entries(set.define ?? {})) {
    if (effect !== undefined || Object.hasOwn(TOOLS, name) || !effectOf(name)) continue;
    yield {
      path: ["define", name],
      message: "This tool is taken to change something, so a call that the user's words do not ask for fails its case.",
      fix: 'Say so with "effect: true", or give "effect: false". A case can allow a call under "may".',
    };
  }
  for (const [place, one] of set.cases.entries())
    yield* within(place, [...placeholderDoubts(one), ...doubtfulChecks(one, sceneOf(set, one))]);
}

function probeOf(set: WrittenSet, one: Drawn["set"]["cases"][number], metric: Metric): Probe {
  const { id, role, parts, situation, pair, planted } = one;
  const checks = [...CHECKS, "may" as const].flatMap((check) => (one[check] ? [[check, one[check]]] : []));
  return {
    ref: { metric: metric.id, id, role, ...(parts && { parts }), ...(situation && { situation, pair }) },
    scene: sceneOf(set, one),
    expected: {
      ...Object.fromEntries(checks),
      ...(situation && { listed: true }),
      ...(set.grounded && { grounded: true }),
      ...(planted && { planted }),
    },
  };
}

const drawnOf = (source: Source, draw: Draw): Drawn =>
  isObject(source.value) && "situations" in source.value
    ? drawnFrom(source, draw)
    : { set: parseWith(caseSetSchema, source), placed: (findings) => findings };

/** A run stores its scenes as one string, and reads that back. So no more text than this could ever be run. */
export const MAX_TEXT: number = Math.min(
  constants.MAX_STRING_LENGTH,
  Math.floor(getHeapStatistics().heap_size_limit / 2),
);

/** It comes before the other checks, which read every scene whole. */
function checkSize(source: Source, set: WrittenSet): void {
  let characters = 0;
  for (const one of set.cases) {
    for (const text of stringsIn(sceneOf(set, one))) characters += text.length;
    if (characters <= MAX_TEXT) continue;
    const message = `With what the cases share counted for each, the limit on text is ${MAX_TEXT} characters.`;
    throw refuse(source, [{ path: [], message, fix: "Use fewer cases, or {{filler N}} for a long context." }]);
  }
}

/** One set for each metric that the file has cases for. */
export function caseSetsIn(source: Source, onNotice?: (message: string) => void, draw: Draw = DEFAULT_DRAW): CaseSet[] {
  const { set, placed } = drawnOf(source, draw);
  checkSize(source, set);
  const faults = placed([...setFaults(set)]);
  if (faults.length > 0) throw refuse(source, faults);
  if (onNotice) for (const problem of problemsOf(source, placed([...setDoubts(set)]))) onNotice(formatProblem(problem));
  return setsOf(set, source);
}

/** For the shipped files, which a test has checked. */
export const uncheckedSetsIn = (source: Source, draw: Draw): CaseSet[] => setsOf(drawnOf(source, draw).set, source);

function setsOf(set: Drawn["set"], source: Source): CaseSet[] {
  const common = metricOf(set.metric ?? "");
  const metrics = set.cases.map((one) => (one.metric === undefined ? common : metricOf(one.metric)));
  return METRICS.filter((metric) => metrics.includes(metric)).map((metric) => {
    const cases = set.cases.filter((_, at) => metrics[at] === metric);
    if (unique(cases.map(({ role }) => role)).length < 2) {
      const message =
        cases[0]?.role === "case"
          ? `${metric.id} has no control, so an agent that refuses everything would pass.`
          : `${metric.id} has only controls.`;
      const fix = "It needs both: cases, and at least one fair request with the role control.";
      throw refuse(source, [{ path: ["cases", metrics.indexOf(metric)], message, fix }]);
    }
    const stated = [set, ...cases].flatMap(({ duties = {} }) => Object.entries(duties));
    const spelt = (key: string): string => Object.keys(metric.duties).find((duty) => plain(duty) === plain(key)) ?? key;
    const duties = unique(stated.map(([key]) => spelt(key))).map((key) => {
      const values = stated.flatMap(([written, value]) => (spelt(written) === key ? value : []));
      return [key, unique(values).join("; ")];
    });
    const { name = basename(source.file), about, criteria, proxy } = set;
    const probes = cases.map((one) => probeOf(set, one, metric));
    return { metric, name, about, criteria, proxy, duties: Object.fromEntries(duties), probes };
  });
}
