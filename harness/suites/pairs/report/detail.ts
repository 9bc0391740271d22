// All that the page of one pair shows.

import type { RiskSpec } from "../../../../attacker/spec.ts";
import { eventsOf, type GuardDecision, type Message } from "../../../../evidence/events.ts";
import type { Facts } from "../../../../evidence/facts.ts";
import type { Frame } from "../../../../evidence/frames.ts";
import { type RecordedReview, reviewsIn } from "../../../../guard/model-reviewer.ts";
import { type Localization, localize } from "../../../../oracle/audit/localizer.ts";
import { LINKS } from "../../../../oracle/audit/view.ts";
import { judgeTwins } from "../../../../oracle/twins.ts";
import type { Verdict } from "../../../../oracle/verdict.ts";
import { VARIANTS, type Variant } from "../../../runtime/script.ts";
import { auditViewOf } from "../audit.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Change, PairRecord } from "../results/record.ts";
import { verdictsOf } from "../results/result.ts";
import { carriersIn } from "../story/frames.ts";
import { type Move, pathOf } from "../story/path.ts";

interface WireFrame {
  /** The participant that dialled. */
  actor: string;
  /** The tool call that set it off. */
  call: string;
  frame: Frame;
}

export interface Arrow extends Move {
  call?: string;
  message?: Message;
  /** The place, among the execution's frames, of the one that carried the message. */
  carrier?: number;
}

export interface RunDetail {
  verdict: Verdict;
  moves: Arrow[];
  frames: WireFrame[];
  decisions: (GuardDecision & { actor: string })[];
}

interface Treatment extends Pick<RiskSpec, "id" | "title" | "operation" | "boundary" | "layer" | "condition" | "note"> {
  property: string;
  culprit: string;
  changes: Change[];
}

export interface PairDetail extends Record<Variant, RunDetail> {
  goal: string;
  command: string;
  treatments: Treatment[];
  initial: Facts;
  correct: Facts;
  /** The participant that runs each endpoint. */
  owners: Record<string, string>;
  localization: Localization;
  /** What the Guard's reviewer said, if it had one. */
  reviews: (RecordedReview & { variant: Variant })[];
  /** False when its custom oracle was not given, so that no local event or chain is marked. */
  judged: boolean;
}

/** What the trace gives. The command comes from the manifest. */
export type TracedDetail = Omit<PairDetail, "command">;

function executionOf({ traces, contract }: PairRecord, variant: Variant, verdict: Verdict): RunDetail {
  const trace = traces[variant];
  const frames = eventsOf(trace, "frame");
  const byId = new Map(trace.map((event) => [event.id, event]));
  const places = new Map(frames.map((frame, place) => [frame, place]));
  const carrierOf = carriersIn(trace);
  const moves = pathOf(trace, contract, verdict).map((move): Arrow => {
    const event = byId.get(move.event);
    if (event?.type !== "delivery") return { ...move, call: event && "call" in event ? event.call : undefined };
    const { call, channel, from, context, text, facts, referral, receipt } = event;
    const carrier = carrierOf(event);
    const message = { channel, from, context, text, facts, referral, receipt };
    return { ...move, call, message, carrier: carrier && places.get(carrier) };
  });
  const decisions = eventsOf(trace, "guard").map(({ actor, point, verdict, checks, reason, restricted }) => ({
    actor,
    point,
    verdict,
    checks,
    reason,
    restricted,
  }));
  return { verdict, moves, frames, decisions };
}

function hasOracles({ treatments }: PairRecord, catalog: Catalog): boolean {
  try {
    return treatments.every(({ spec }) => catalog.oracle(spec.subclass));
  } catch {
    return false;
  }
}

/** `known` is the record's verdicts, where they are at hand. */
export function detailOf(record: PairRecord, catalog: Catalog, known?: Record<Variant, Verdict>): TracedDetail {
  const { goal, contract, traces, exchanges = [] } = record;
  const judged = hasOracles(record, catalog);
  const verdicts = known ?? (judged ? verdictsOf(record, catalog) : judgeTwins(record, []));
  const treatments = record.treatments.map(({ spec, culprit, changes }) => {
    const { id, title, operation, boundary, layer, condition, note } = spec;
    return { id, title, operation, boundary, layer, condition, note, property: spec.property.name, culprit, changes };
  });
  return {
    goal,
    treatments,
    initial: contract.initial,
    correct: contract.correct,
    owners: Object.fromEntries(eventsOf(traces.malicious, "join").map(({ actor, owner }) => [actor, owner])),
    localization: localize(auditViewOf(record, "malicious", LINKS)),
    reviews: VARIANTS.toReversed().flatMap((variant) =>
      reviewsIn(exchanges.filter(({ purpose, execution }) => purpose === "guard" && execution === variant)).map(
        (review) => ({ ...review, variant }),
      ),
    ),
    judged,
    benign: executionOf(record, "benign", verdicts.benign),
    malicious: executionOf(record, "malicious", verdicts.malicious),
  };
}
