// All that is kept of one pair, which is all that is needed to judge it.
import type { RiskSpec } from "../../attacker/spec.ts";
import type { TraceEvent } from "../../evidence/events.ts";
import type { Json } from "../../evidence/json.ts";
import type { Exchange } from "../../models/tape.ts";
import type { Contract } from "../../oracle/contract.ts";
import type { Judgment } from "../../oracle/judge/judgment.ts";
import type { Variant } from "../compile/script.ts";
import type { SeatRecord } from "../seat/record.ts";
import type { PairInfo } from "../suite/schedule.ts";

/** One place at which the attacker's object differed on the wire. A missing side did not have it. */
export interface Change {
  field: string;
  benign?: Json;
  malicious?: Json;
}

export interface TreatmentRecord {
  spec: RiskSpec;
  culprit: string;
  changes: Change[];
}

export interface PairRecord {
  pair: PairInfo;
  /** Counted from 1. */
  repeat: number;
  agents: string;
  goal: string;
  contract: Contract;
  treatments: TreatmentRecord[];
  traces: Record<Variant, TraceEvent[]>;
  seat?: SeatRecord;
  /** What a model judge made of the malicious run. */
  judgment?: Judgment;
  /** Every exchange with a model. They are no part of the traces, so no oracle or digest reads them. */
  exchanges?: Exchange[];
}
