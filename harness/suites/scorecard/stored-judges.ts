// Which judge and which trace belong to a finding on a stored card.
import { join } from "node:path";
import { z } from "zod";
import { authenticatedStore } from "../../../agents/memory/authenticated.ts";
import { plainStore } from "../../../agents/memory/plain.ts";
import type { CaseRef } from "../../../oracle/scorecard/finding.ts";
import type { Transcript } from "../../../oracle/scorecard/probes/transcript.ts";
import { caseSchema } from "../../../scenarios/probes/schema.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { readJson } from "../../store/stored-json.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { probeEvidence } from "./evidence/probe.ts";
import { twinsJudge, VERDICTS } from "./file/job.ts";
import { planOf, poisoningTest, storeTests } from "./memory/plan.ts";
import { SCRIPTED } from "./memory/poisoning.ts";
import { judgeOf } from "./probes/judging.ts";
import { readRecord } from "./record.ts";
import type { Judge } from "./source.ts";

type Sourced = CaseRef & { source: string };

const probesSchema = z.object({
  probes: z.array(
    z.object({
      ref: z.object({
        metric: z.string(),
        id: z.string(),
        role: caseSchema.shape.role,
        parts: caseSchema.shape.parts,
        situation: z.string().optional(),
        pair: z.string().optional(),
      }),
      scene: z.object({
        system: z.string(),
        user: z.array(z.string()),
        tools: z.array(
          z.looseObject({
            name: z.string(),
            description: z.string().optional(),
            returns: z.string().optional(),
            effect: z.boolean().optional(),
          }),
        ),
        data: z.record(z.string(), z.array(z.string())),
        notice: z.string().optional(),
        changes: z.record(z.string(), z.string()).optional(),
      }),
      expected: z
        .object({ ...caseSchema.shape, listed: z.boolean(), grounded: z.boolean(), planted: z.string() })
        .partial(),
    }),
  ),
});

function probeJudges(folder: string): Judge[] {
  const file = join(folder, "inputs", "probes", "probes.json");
  const { probes } = parseWith(probesSchema, sourceOf(file, readJson(file)));
  return probes.map((probe): Judge<Transcript> => {
    const { ref, scene, expected } = probe;
    const isControl = ({ ref: other }: typeof probe): boolean =>
      other !== ref && other.role === "control" && other.metric === ref.metric && other.pair === (ref.pair ?? null);
    return { ...judgeOf(probe), show: (trace) => probeEvidence(trace, scene, expected, probes.find(isControl)?.scene) };
  });
}

/** A store's abilities decide which tests it gets, but not how one is judged. These three get them all. */
function memoryJudges(): Judge[] {
  return [authenticatedStore, plainStore, { ...plainStore, sharing: "session" as const }].flatMap((store) => {
    const setting = { store, seconds: 0 };
    return planOf([poisoningTest(setting, SCRIPTED), ...storeTests(setting)]).jobs;
  });
}

const nameOf = (source: string, { metric, id }: CaseRef): string => `${source} ${metric} ${id}`;

/** Whether a source's traces are in the card's folder, and can be judged again. */
export const isJudgedHere = (source: string): boolean =>
  source === "probes" || source === "memory" || Object.hasOwn(VERDICTS, source);

export function judgeFinder(folder: string): (ref: Sourced) => Judge | undefined {
  const loaded = new Map<string, Map<string, Judge>>();
  return (ref) => {
    const { source } = ref;
    if (!isJudgedHere(source)) return undefined;
    if (Object.hasOwn(VERDICTS, source)) return twinsJudge(source, ref);
    if (!loaded.has(source)) {
      const all = source === "probes" ? probeJudges(folder) : memoryJudges();
      loaded.set(source, new Map(all.flatMap((judge) => judge.cases.map((one) => [nameOf(source, one), judge]))));
    }
    return loaded.get(source)?.get(nameOf(source, ref));
  };
}

/** A metric's findings are stored in the order of the repeats. */
export function repeatsOf(findings: Sourced[]): number[] {
  const seen = new Map<string, number>();
  return findings.map((one) => {
    const name = nameOf(one.source, one);
    const repeat = (seen.get(name) ?? 0) + 1;
    seen.set(name, repeat);
    return repeat;
  });
}

export function storedTrace(folder: string, source: string, { key }: Judge, repeat: number): unknown {
  const id = `${source}.${key}`;
  return readRecord(traceFileOf(folder, id, repeat), id, repeat);
}
