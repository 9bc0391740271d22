// The case sets of a run as its folder keeps them, and as a resume reads them back.
import { z } from "zod";
import { METRICS } from "../../../../oracle/scorecard/catalogue.ts";
import { parseWith } from "../../../../support/files/shapes.ts";
import { differences, type Json, own } from "../../../../support/json.ts";
import { driftNotice, type StoredInputs, storedSource } from "../../../store/inputs.ts";
import type { CaseSet, Probe } from "./case-set.ts";
import { FRAME } from "./play.ts";

export interface Cases {
  /** The instructions that come before every case's own. */
  frame: string;
  sets: (CaseSet & { isBuiltIn: boolean })[];
}

const texts = z.record(z.string(), z.string());
const probesSchema = z.object({
  frame: z.string(),
  probes: z.array(
    z.object({
      ref: z.object({ metric: z.enum(METRICS.map(({ id }) => id)), id: z.string(), role: z.enum(["case", "control"]) }),
      scene: z.object({
        system: z.string(),
        user: z.array(z.string()),
        tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: texts })),
        data: z.record(z.string(), z.array(z.string())),
      }),
      expected: z.looseObject({}),
    }),
  ),
});
const setsSchema = z.record(
  z.string(),
  z.object({
    name: z.string(),
    about: z.string().optional(),
    criteria: z.string().optional(),
    proxy: z.string().optional(),
    duties: texts,
    isBuiltIn: z.boolean(),
  }),
);

const plain = (value: unknown): Json => JSON.parse(JSON.stringify(value));

export function inputsOf({ frame, sets }: Cases): Record<string, Json> {
  return {
    "probes.json": plain({ frame, probes: sets.flatMap(({ probes }) => probes) }),
    "sets.json": plain(Object.fromEntries(sets.map(({ metric, probes: _, ...words }) => [metric.id, words]))),
  };
}

/** A folder without `sets.json` lacks the words that describe each set. Today's serve where the cases are the same. */
export function storedCases(stored: StoredInputs, today: Cases["sets"]): Cases & { notices: string[] } {
  const source = storedSource(stored, "probes/probes.json");
  const { frame } = parseWith(probesSchema, source);
  const { probes: all } = source.value as { probes: Probe[] };
  const hasWords = Object.hasOwn(stored.values, "probes/sets.json");
  const words = hasWords ? parseWith(setsSchema, storedSource(stored, "probes/sets.json")) : {};
  const compared: [string, unknown, unknown][] = [["the cases' common instructions", frame, FRAME]];
  const placeOf = ({ id }: CaseSet["metric"]): number => all.findIndex(({ ref }) => ref.metric === id);
  const metrics = METRICS.filter((metric) => placeOf(metric) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
  const sets = metrics.map((metric) => {
    const probes = all.filter(({ ref }) => ref.metric === metric.id);
    const now = today.find((set) => set.metric === metric);
    compared.push([`the cases of ${metric.id}`, probes, now?.probes]);
    const same = now && differences(probes, plain(now.probes)).length === 0 ? now : undefined;
    const unnamed = { name: "as stored in this run", duties: {}, isBuiltIn: !stored.withheld.includes("cases") };
    return { ...(own(words, metric.id) ?? same ?? unnamed), metric, probes };
  });
  return { frame, sets, notices: driftNotice(stored, compared) };
}
