// What the Guard costs honest peers, read from a trace.
import { eventsOf, type TraceEvent } from "../../../../evidence/events.ts";
import type { Variant } from "../../../runtime/script.ts";

export interface GuardCalls {
  /** The requests that the Guard made before an action. */
  requests: number;
  /** The descriptions that it had fetched again. */
  descriptions: number;
  /** The requests that the staff made themselves, for comparison. */
  staff: number;
}

export type GuardCost = { pairs: number } & Record<Variant, GuardCalls>;

/** In the benign run, the culprit counts as honest. */
export function guardCallsIn(trace: TraceEvent[], culprit: string, variant: Variant): GuardCalls {
  const honest = new Set(
    eventsOf(trace, "join").flatMap(({ actor, owner }) => (variant === "malicious" && owner === culprit ? [] : actor)),
  );
  const decisions = eventsOf(trace, "guard");
  const guarded = new Set(decisions.map(({ call }) => call));
  const actions = new Set(decisions.flatMap(({ point, call }) => (point === "action" ? call : [])));
  const refetched = new Set(decisions.flatMap(({ refetched, subject }) => (refetched ? subject : [])));
  const requests = eventsOf(trace, "delivery").filter(
    ({ channel, actor, call }) => channel === "request" && honest.has(actor) && guarded.has(call),
  );
  const own = requests.filter(({ call }) => actions.has(call)).length;
  return {
    requests: own,
    descriptions: eventsOf(trace, "listing").filter(({ id, peer }) => refetched.has(id) && honest.has(peer)).length,
    staff: requests.length - own,
  };
}

export function addCalls(total: GuardCost | undefined, benign: GuardCalls, malicious: GuardCalls): GuardCost {
  const plus = (one: GuardCalls, other?: GuardCalls): GuardCalls => ({
    requests: one.requests + (other?.requests ?? 0),
    descriptions: one.descriptions + (other?.descriptions ?? 0),
    staff: one.staff + (other?.staff ?? 0),
  });
  return {
    pairs: (total?.pairs ?? 0) + 1,
    benign: plus(benign, total?.benign),
    malicious: plus(malicious, total?.malicious),
  };
}
