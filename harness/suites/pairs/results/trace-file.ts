// A pair's trace file: the header, then each event with the variant that it belongs to.

import { basename } from "node:path";
import { z } from "zod";
import type { TraceEvent } from "../../../../evidence/events.ts";
import { misfitOf } from "../../../../support/files/shapes.ts";
import { isObject, parseJson } from "../../../../support/json.ts";
import { VARIANTS, type Variant } from "../../../runtime/script.ts";
import { RUN_FORMAT } from "../../../store/manifest.ts";
import { damagedTrace, newerFormat, packTrace, traceFileOf, unpackTrace } from "../../../store/trace-file.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import type { PairRecord } from "./record.ts";
import { eventSchema, headerSchema } from "./shapes.ts";

export function tracePath(folder: string, pair: PairInfo, repeat: number): string {
  return traceFileOf(folder, keyOf(pair), repeat);
}

export function encodeTrace({ traces, ...header }: PairRecord): Buffer {
  const events = VARIANTS.flatMap((variant) => traces[variant].map((event) => ({ variant, ...event })));
  return packTrace(
    header,
    events.map((event) => JSON.stringify(event)),
  );
}

/** Compiling takes a moment, and most commands read no trace. */
let compiledEventSchema: z.ZodType | undefined;

export function readTrace(file: string): PairRecord {
  const [first = "", ...lines] = unpackTrace(file).toString().trimEnd().split("\n");
  const header = parseJson(first);
  if (!isObject(header)) throw damagedTrace(file, "it has no header", 1);
  const { format, ...rest } = header;
  if (typeof format === "number" && format > RUN_FORMAT) throw newerFormat(file, format);
  const misfit = format === RUN_FORMAT ? misfitOf(headerSchema, header) : `format: expected ${RUN_FORMAT}`;
  if (misfit) throw damagedTrace(file, misfit, 1);
  const record: PairRecord = { ...(rest as unknown as PairRecord), traces: { benign: [], malicious: [] } };
  if (basename(tracePath("", record.pair, record.repeat)) !== basename(file))
    throw damagedTrace(file, "it belongs to another pair", 1);
  compiledEventSchema ??= z.compile(eventSchema);
  const ids = new Set<string>();
  for (const [index, text] of lines.entries()) {
    const line: unknown = parseJson(text);
    const fault = line === undefined ? "this line is not JSON" : misfitOf(compiledEventSchema, line);
    if (fault) throw damagedTrace(file, fault, index + 2);
    const { variant, ...event } = line as TraceEvent & { variant: Variant };
    if (ids.has(`${variant} ${event.id}`)) throw damagedTrace(file, "an earlier event has this id", index + 2);
    ids.add(`${variant} ${event.id}`);
    record.traces[variant].push(event);
  }
  return record;
}
