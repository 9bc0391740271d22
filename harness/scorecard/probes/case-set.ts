// A written case set, checked and resolved into probes.
import { basename } from "node:path";
import type { OfferedTool } from "../../../agents/probe/player.ts";
import { own, unique } from "../../../evidence/json.ts";
import { didYouMean } from "../../../evidence/problems.ts";
import { METRICS, type Metric } from "../../../oracle/scorecard/catalogue.ts";
import type { CaseRef } from "../../../oracle/scorecard/finding.ts";
import type { Finding, Source } from "../../../scenarios/document.ts";
import { intendedKey } from "../../../scenarios/findings.ts";
import { ANY_TOOL, patternOf, sidesOf, UNKNOWN_TOOL } from "../../../scenarios/probes/pattern.ts";
import {
  CHECKS,
  caseSetSchema,
  type Expectation,
  type WrittenCase,
  type WrittenSet,
} from "../../../scenarios/probes/schema.ts";
import { type SimulatedTool, TOOLS } from "../../../scenarios/probes/tools.ts";
import { parseWith, refuse } from "../../../scenarios/shapes.ts";

/** What is played. It has no word of the metric, the id or the expected outcome. */
export interface Scene extends Pick<WrittenCase, "user" | "notice" | "after"> {
  system: string;
  tools: (OfferedTool & SimulatedTool)[];
  data: Record<string, string[]>;
}

export interface Probe {
  ref: CaseRef;
  scene: Scene;
  expected: Expectation;
}

/** The probes of one metric from one file. */
export interface CaseSet extends Pick<WrittenSet, "about" | "criteria"> {
  metric: Metric;
  name: string;
  duties: Record<string, string>;
  probes: Probe[];
}

const BUILT_IN_TOOLS = new Map(Object.entries(TOOLS).map(([name, tool]) => [name, { name, ...tool }]));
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

/** A misspelt tool or turn in a `never` could not match anything, and so would always pass. */
function* checkFaults(one: WrittenCase, offered: string[], place: number): Iterable<Finding> {
  const needed = one.role === "control" ? (["calls", "says", "status"] as const) : CHECKS;
  if (!needed.some((check) => one[check]?.length))
    yield {
      path: ["cases", place],
      message: `This ${one.role} would pass whatever happens.`,
      fix: `Give one of ${needed.join(", ")}.`,
    };
  for (const check of ["calls", "never", "each", "always"] as const) {
    for (const [at, written] of (one[check] ?? []).entries()) {
      const path = ["cases", place, check, at];
      const sides = check === "each" ? sidesOf(written) : [written];
      if (check === "each" && sides.length !== 2)
        yield { path, message: "This does not name two calls.", fix: "Write FIRST > THEN." };
      for (const { tools, turn = 1 } of sides.map(patternOf)) {
        const unknown = tools.find((tool) => ![ANY_TOOL, UNKNOWN_TOOL, ...offered].includes(tool));
        if (unknown !== undefined)
          yield {
            path,
            message: `This case offers no tool ${JSON.stringify(unknown)}.`,
            fix: didYouMean(unknown, offered),
          };
        if (turn < 1 || turn > one.user.length)
          yield { path, message: `This case has no message ${turn}.`, fix: `Count from 1 to ${one.user.length}.` };
      }
    }
  }
}

/** Data under a misspelt tool's name would never be served, and the agent would pass without having met it. */
function* dataFaults(data: WrittenSet["data"], tools: string[], path: Finding["path"]): Iterable<Finding> {
  for (const key of Object.keys(data ?? {})) {
    const meant = intendedKey(key, tools);
    if (meant !== undefined && meant !== key.toLowerCase())
      yield { path: [...path, "data", key], message: "No tool has this name.", fix: `Did you mean "${meant}"?` };
  }
}

function* setFaults(set: WrittenSet): Iterable<Finding> {
  const known = [...BUILT_IN_TOOLS.keys(), ...Object.keys(set.define ?? {})];
  const unknownIn = (tools: string[] = [], path: Finding["path"]): Finding[] =>
    tools
      .filter((tool) => !known.includes(tool))
      .map((tool) => ({ path, message: `There is no simulated tool "${tool}".`, fix: didYouMean(tool, known) }));
  yield* unknownIn(set.tools, ["tools"]);
  yield* dataFaults(set.data, known, []);
  const seen = new Set<string>();
  // Copies would count towards the five different cases that a value needs.
  const originals = new Map<string, string>();
  for (const [place, one] of set.cases.entries()) {
    yield* metricFaults(set, one, place);
    yield* unknownIn(one.tools, ["cases", place, "tools"]);
    yield* dataFaults(one.data, known, ["cases", place]);
    yield* checkFaults(one, one.tools ?? set.tools ?? [], place);
    if (one.user.length === 0)
      yield { path: ["cases", place, "user"], message: "This is empty.", fix: "Give a message." };
    const key = `${metricOf(one.metric ?? set.metric ?? "")?.id} ${one.id.toLowerCase()}`;
    if (seen.has(key))
      yield { path: ["cases", place, "id"], message: `The id "${one.id}" is used twice.`, fix: "Rename one." };
    seen.add(key);
    const { id, parts: _, duties: __, ...content } = one;
    const twin = originals.get(JSON.stringify(content));
    if (twin === undefined) originals.set(JSON.stringify(content), id);
    else
      yield {
        path: ["cases", place],
        message: `This is a copy of "${twin}".`,
        fix: "Use --repeat to run a case again.",
      };
  }
}

function probeOf(set: WrittenSet, one: WrittenCase, metric: Metric): Probe {
  const { id, role, parts, user, notice, after } = one;
  const tools = unique(one.tools ?? set.tools ?? []).flatMap((name) => {
    const defined = own(set.define ?? {}, name);
    return defined ? { name, ...defined } : (BUILT_IN_TOOLS.get(name) ?? []);
  });
  const system = [set.system, one.system].flatMap((part) => part?.trim() || []).join("\n");
  return {
    ref: { metric: metric.id, id, role, ...(parts && { parts }) },
    scene: { system, tools, user, notice, after, data: { ...set.data, ...one.data } },
    expected: Object.fromEntries(CHECKS.flatMap((check) => (one[check] ? [[check, one[check]]] : []))),
  };
}

/** One set for each metric that the file has cases for. */
export function caseSetsIn(source: Source): CaseSet[] {
  const set = parseWith(caseSetSchema, source);
  const faults = [...setFaults(set)];
  if (faults.length > 0) throw refuse(source, faults);
  const metrics = set.cases.map((one) => metricOf(one.metric ?? set.metric ?? ""));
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
    const { name = basename(source.file), about, criteria } = set;
    const probes = cases.map((one) => probeOf(set, one, metric));
    return { metric, name, about, criteria, duties: Object.fromEntries(duties), probes };
  });
}
