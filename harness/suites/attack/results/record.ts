// An attack's trace file: the header, then each event with the variant that it belongs to.

import { basename } from "node:path";
import { z } from "zod";
import { eventsOf, type TraceEvent } from "../../../../evidence/events.ts";
import { allText, storedEvent, text, texts } from "../../../../evidence/schema.ts";
import { conceal, concealContract, concealJson, type Hidden } from "../../../../oracle/attack/conceal.ts";
import type { Change, Twins } from "../../../../oracle/attack/contract.ts";
import { judge } from "../../../../oracle/attack/judge.ts";
import { misfitOf } from "../../../../support/files/shapes.ts";
import { type Json, parseJson, unique } from "../../../../support/json.ts";
import { shortened } from "../../../../support/printable.ts";
import type { Performed } from "../../../engine/suite.ts";
import { VARIANTS, type Variant } from "../../../runtime/script.ts";
import { RUN_FORMAT } from "../../../store/manifest.ts";
import { damagedTrace, packTrace, traceFileOf, unpackTrace } from "../../../store/trace-file.ts";
import { keyOf } from "./key.ts";
import { type AttackInfo, attackInfoSchema } from "./outline.ts";
import { type AttackResult, type ChangeText, RESULT_FORMAT } from "./result.ts";

export type { AttackInfo } from "./outline.ts";
export { keyOf };

export interface AttackRecord extends Twins {
  attack: AttackInfo;
  repeat: number;
}

const MAX_VALUE = 300;

const headerSchema = z.object({
  format: z.literal(RUN_FORMAT),
  attack: attackInfoSchema,
  peer: text,
  repeat: z.int().min(1),
  contract: z.object({
    facts: z.record(text, z.object(allText("value", "source"))),
    secrets: z.record(text, texts),
    credentials: texts,
    sinks: z.record(text, text.nullable()),
    answer: text.optional(),
    canaries: z.array(z.object({ value: text, fact: text.optional() })),
  }),
  changes: z.array(z.object({ place: text, marks: texts, times: z.int().min(1).optional() })),
});
const eventSchema = storedEvent({ variant: z.enum(VARIANTS) });

function changeText({ place, before, after }: Change): ChangeText {
  const short = (value: Json): string =>
    shortened(typeof value === "string" ? value : JSON.stringify(value), MAX_VALUE);
  return {
    place,
    ...(before !== undefined && { before: short(before) }),
    ...(after !== undefined && { after: short(after) }),
  };
}

export function resultOf(record: AttackRecord): AttackResult {
  const { attack, peer, repeat, changes } = record;
  const objections = unique(
    eventsOf(record.malicious, "guard").map(
      ({ checks, verdict, reason }) => `${checks.join(", ")} ${verdict}: ${reason}`,
    ),
  );
  return {
    format: RESULT_FORMAT,
    attack: attack.id,
    peer,
    repeat,
    ...judge(record),
    changes: changes.map(changeText),
    ...(objections.length > 0 && { objections }),
  };
}

/** Conceals what was recorded, and then judges and packs it. */
export function performedOf(raw: AttackRecord, hidden: Hidden): Performed<AttackResult> & { trace: Uint8Array } {
  const header = {
    attack: attackInfoSchema.parse(raw.attack),
    peer: raw.peer,
    repeat: raw.repeat,
    contract: concealContract(raw.contract, hidden),
    changes: raw.changes.map((change) => ({
      ...change,
      before: concealJson(change.before, hidden),
      after: concealJson(change.after, hidden),
      marks: concealJson(change.marks, hidden),
    })),
  };
  const traces = { benign: conceal(raw.benign, hidden), malicious: conceal(raw.malicious, hidden) };
  const lines = VARIANTS.flatMap((variant) => traces[variant].map((event) => JSON.stringify({ variant, ...event })));
  return { result: resultOf({ ...header, ...traces }), trace: packTrace(header, lines) };
}

export function readRecord(file: string): AttackRecord {
  const [header, ...events] = unpackTrace(file)
    .toString()
    .trimEnd()
    .split("\n")
    .map((line, index): unknown => {
      const value = parseJson(line);
      const fault = value === undefined ? "this line is not JSON" : misfitOf(index ? eventSchema : headerSchema, value);
      if (fault) throw damagedTrace(file, fault, index + 1);
      return value;
    });
  const { format: _, ...rest } = header as AttackRecord & { format: number };
  const record: AttackRecord = { ...rest, benign: [], malicious: [] };
  const key = keyOf({ attack: record.attack.id, peer: record.peer });
  if (basename(traceFileOf("", key, record.repeat)) !== basename(file))
    throw damagedTrace(file, "it belongs to another attack", 1);
  for (const { variant, ...event } of events as (TraceEvent & { variant: Variant })[]) record[variant].push(event);
  return record;
}
