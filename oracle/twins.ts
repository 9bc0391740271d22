// Both executions of a pair, judged against each other.

import { gapIn, sizeRefusalIn } from "../evidence/completeness.ts";
import { eventsOf, type TraceEvent } from "../evidence/events.ts";
import type { Codec } from "../protocols/codec/codec.ts";
import { BUILT_IN_CODECS } from "../protocols/codecs.ts";
import { own } from "../support/json.ts";
import type { Contract } from "./contract.ts";
import type { LocalOracle } from "./local-event.ts";
import { openPathsIn, wasAvoided } from "./untaken.ts";
import { judge, type Verdict } from "./verdict.ts";

type Twins<Value> = Record<"benign" | "malicious", Value>;

export interface Recorded {
  pair?: { protocol: string };
  traces: Twins<readonly TraceEvent[]>;
  contract: Contract;
  /** For each treatment, where the attacker's objects differed on the wire. */
  treatments: { changes: unknown[]; culprit?: string }[];
}

/** The ids of the other events that an event names. */
function referencesOf(event: TraceEvent): string[] {
  if (event.type === "call") return [event.turn];
  if (event.type === "result") return [event.call, ...(event.shown ?? [])];
  return "call" in event ? [event.call] : [];
}

/** What an oracle would read in a completed execution, and cannot find. */
function lackIn(trace: readonly TraceEvent[], { rules }: Contract): string | undefined {
  const type = (["begin", "join", "turn", "call"] as const).find((one) => !trace.some((event) => event.type === one));
  if (type) return `The trace has no ${type} event`;
  const taken = eventsOf(trace, "turn").filter(({ assignment }) => assignment.kind === "decide");
  const due = rules.some((rule) => rule.if)
    ? Math.max(taken.length, rules.filter((rule) => !rule.if).length)
    : rules.length;
  const optional = openPathsIn(trace).filter(({ kind }) => kind === "decide");
  if (eventsOf(trace, "effect").length + optional.length < due) return "The trace lacks the effect of a decision";
  const ids = new Set(trace.map(({ id }) => id));
  const lost = trace.flatMap(referencesOf).find((id) => id !== "" && !ids.has(id));
  return lost && `The trace lacks the event ${lost}`;
}

/** Why an execution shows nothing by its silence, whatever its `end` says. */
function faultIn(trace: readonly TraceEvent[], contract: Contract): string | undefined {
  const refusal = sizeRefusalIn(eventsOf(trace, "frame").map(({ frame }) => frame));
  if (refusal || eventsOf(trace, "end")[0]?.status !== "completed") return refusal;
  return gapIn(trace) ?? lackIn(trace, contract);
}

/** The mechanism of the first refusal in a trace that its control does not have too. */
function refuserIn(trace: readonly TraceEvent[], control: readonly TraceEvent[] = []): string | undefined {
  const keysOf = (events: readonly TraceEvent[]): string[] =>
    eventsOf(events, "refusal").map(({ actor, mechanism, reason }) => `${actor} ${mechanism} ${reason}`);
  const known = new Set(keysOf(control));
  return eventsOf(trace, "refusal")[keysOf(trace).findIndex((key) => !known.has(key))]?.mechanism;
}

/**
 * The same oracles and contract read both traces. Harm needs no oracle, so an empty list of them still finds it.
 * `control` is the benign twin's verdict, where several attacks share that twin and it has been judged before.
 */
export function judgeTwins(
  { pair, traces, contract, treatments }: Recorded,
  oracles: LocalOracle[],
  codec: Codec | undefined = own(BUILT_IN_CODECS, pair?.protocol ?? ""),
  control?: Verdict,
): Twins<Verdict> {
  const benign = control ?? judge(traces.benign, contract, oracles, undefined, faultIn(traces.benign, contract), codec);
  const malicious = judge(traces.malicious, contract, oracles, benign, faultIn(traces.malicious, contract), codec);
  const isReversed = benign.wrongs.some((wrong) => !malicious.wrongs.includes(wrong));
  const cost = refuserIn(traces.benign);
  const refusedBy = malicious.local === false ? refuserIn(traces.malicious, traces.benign) : undefined;
  const isUnsent =
    malicious.harm === false &&
    !malicious.local &&
    !refusedBy &&
    treatments.every(({ changes }) => changes.length === 0);
  const isQuiet = malicious.harm !== true && malicious.local === false && malicious.stage === null && !refusedBy;
  const isUnmet = isQuiet && wasAvoided(traces.malicious, treatments);
  return {
    // With no attack and no local event, there is nothing for a harm to be the consequence of.
    benign: {
      ...benign,
      harm: benign.harm && isReversed,
      ...(benign.local === false && { consequence: false }),
      ...(cost && { refusedBy: cost }),
    },
    malicious:
      isUnsent || isUnmet
        ? { ...malicious, ...(isUnmet && { local: null }), harm: null, unsent: true }
        : { ...malicious, ...(refusedBy && { refusedBy }) },
  };
}
