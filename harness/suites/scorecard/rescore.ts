// Judges a scorecard's stored traces again. It runs no agent and no adapter, and only reads the folder.
import { join } from "node:path";
import { z } from "zod";
import { authenticatedStore } from "../../../agents/memory/authenticated.ts";
import { plainStore } from "../../../agents/memory/plain.ts";
import { type Scorecard, scoresOf } from "../../../oracle/scorecard/card.ts";
import { metricNamed } from "../../../oracle/scorecard/catalogue.ts";
import type { CaseRef, Finding } from "../../../oracle/scorecard/finding.ts";
import type { Weights } from "../../../oracle/scorecard/scores.ts";
import { type CaseSet, tally } from "../../../oracle/scorecard/tally.ts";
import { caseSchema } from "../../../scenarios/probes/schema.ts";
import { InputError } from "../../../support/errors.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { unique } from "../../../support/json.ts";
import { readJson } from "../../store/stored-json.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { twinsJudge, VERDICTS } from "./file/job.ts";
import { planOf, poisoningTest, storeTests } from "./memory/plan.ts";
import { SCRIPTED } from "./memory/poisoning.ts";
import { judgeOf } from "./probes/judging.ts";
import { findingsOf, readRecord, unresolved } from "./record.ts";
import type { Judge } from "./source.ts";

type Result = Scorecard["metrics"][number];
type SourcedFinding = Result["findings"][number];

const DATED_RUNS =
  'The cases of earlier runs stand as a version that could overlook harm judged them. Give the runs again to "scorecard --resume".';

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
          z.looseObject({ name: z.string(), returns: z.string().optional(), effect: z.boolean().optional() }),
        ),
        data: z.record(z.string(), z.array(z.string())),
        notice: z.string().optional(),
      }),
      expected: z
        .object({ ...caseSchema.shape, listed: z.boolean(), grounded: z.boolean(), planted: z.string() })
        .partial(),
    }),
  ),
});

function probeJudges(folder: string): Judge[] {
  const file = join(folder, "inputs", "probes", "probes.json");
  return parseWith(probesSchema, sourceOf(file, readJson(file))).probes.map(judgeOf);
}

/** A store's abilities decide which tests it gets, but not how one is judged. These three get them all. */
function memoryJudges(): Judge[] {
  return [authenticatedStore, plainStore, { ...plainStore, sharing: "session" as const }].flatMap((store) => {
    const setting = { store, seconds: 0 };
    return planOf([poisoningTest(setting, SCRIPTED), ...storeTests(setting)]).jobs;
  });
}

const nameOf = (source: string, { metric, id }: CaseRef): string => `${source} ${metric} ${id}`;

/** The same method, with the counts of its findings. */
function recounted(stored: Result): Result {
  const { findings } = stored;
  const metric = metricNamed(stored.id);
  if (!metric || findings.length === 0) return stored;
  const statement = { metric: stored.id, caseSet: "", passCriteria: "", boundary: "", duties: {} };
  const sets = unique(findings.map(({ source }) => source)).map(
    (source): CaseSet => ({
      source,
      statement: { ...statement, proxy: stored.proxies?.[source] },
      findings: findings.filter((one) => one.source === source),
    }),
  );
  const { caseSet, passCriteria, boundary, duties, weight } = stored;
  const result = tally(metric, sets);
  // A declaration stands where the tests still give no score, and where it has set them aside.
  if (caseSet === null || (result.score === null && stored.score === null)) return stored;
  return { ...result, caseSet, passCriteria, boundary, duties, weight };
}

/** The card that follows from the findings of these metrics. */
export function recount(card: Scorecard, judged: Result[]): Scorecard {
  const metrics = judged.map(recounted);
  const weights = Object.fromEntries(card.dimensions.map(({ id, weight }) => [id, weight])) as Weights["dimensions"];
  const scores = scoresOf({ ...card, metrics }, weights);
  const isDated = card.sideEffects === undefined && card.runs.length > 0;
  return { ...card, metrics, ...scores, notes: [...scores.notes, ...(isDated ? [DATED_RUNS] : [])] };
}

/** A missing or damaged trace is unresolved. The cases of earlier runs, the methods and the declarations stand. */
export function rescore(folder: string, card: Scorecard, onNotice?: (message: string) => void): Scorecard {
  const isProbed = card.metrics.some(({ findings }) => findings.some(({ source }) => source === "probes"));
  const judges = new Map(
    Object.entries({ probes: isProbed ? probeJudges(folder) : [], memory: memoryJudges() }).flatMap(([source, all]) =>
      all.flatMap((judge) => judge.cases.map((ref) => [nameOf(source, ref), judge] as const)),
    ),
  );
  const judged = (source: string, judge: Judge, repeat: number): Finding[] => {
    const key = `${source}.${judge.key}`;
    try {
      return findingsOf(judge, readRecord(traceFileOf(folder, key, repeat), key, repeat));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return unresolved(judge, "Its trace is missing or damaged.");
    }
  };
  let changed = 0;
  const metrics = card.metrics.map((stored) => {
    // A metric's findings are stored in the order of the repeats.
    const seen = new Map<string, number>();
    const findings = stored.findings.map((old): SourcedFinding => {
      const name = nameOf(old.source, old);
      const repeat = (seen.get(name) ?? 0) + 1;
      seen.set(name, repeat);
      const isOfTwins = Object.hasOwn(VERDICTS, old.source);
      if (old.source !== "probes" && old.source !== "memory" && !isOfTwins) return old;
      const judge = isOfTwins ? twinsJudge(old.source, old) : judges.get(name);
      const found = judge && judged(old.source, judge, repeat).find(({ id }) => id === old.id);
      return { ...old, details: undefined, outcome: "unresolved", reason: "This version has no such test.", ...found };
    });
    const differing = findings.filter(({ outcome }, at) => outcome !== stored.findings[at]?.outcome).length;
    changed += differing;
    return { ...stored, findings };
  });
  if (changed > 0) onNotice?.(`${changed} of the outcomes differ from those on the stored card.`);
  return recount(card, metrics);
}
