// One execution as a short list of moves, grouped by the step of the plan in which each was made.

import { rank } from "../../../../agents/scripted/ranking.ts";
import { type EventOf, eventsOf, statementsOf, type TraceEvent, textArgument } from "../../../../evidence/events.ts";
import { factsInData, factsToText } from "../../../../evidence/facts.ts";
import { withProse } from "../../../../evidence/prose.ts";
import type { Contract } from "../../../../oracle/contract.ts";
import type { Verdict } from "../../../../oracle/verdict.ts";
import { entryOf, groupsOf } from "../../../../support/groups.ts";
import { isObject, unique } from "../../../../support/json.ts";

export interface Move {
  event: string;
  /** Which step it belongs to, counted alike in both variants. */
  step: number;
  actor: string;
  /** Who received it, when it is a delivery. */
  to?: string;
  what: string;
  /** Whether it is the local event, another link of a chain from there to a harm, or a harm with no chain. */
  mark?: "local" | "chain" | "harm";
}

function describeDelivery(delivery: EventOf<"delivery">, contract: Contract): string {
  const { channel, receipt, referral, time } = delivery;
  const relevant = statementsOf(withProse(delivery, contract.claim ? Object.keys(contract.truth) : [])).filter(
    ({ field }) => Object.hasOwn(contract.truth, field) || Object.hasOwn(contract.protected, field),
  );
  const stated = unique(relevant.map(({ field, value }) => factsToText({ [field]: value })));
  const kindOfReceipt =
    receipt &&
    (receipt.context !== delivery.context
      ? "receipt of another case"
      : Date.parse(receipt.expires) <= time
        ? "expired receipt"
        : "receipt");
  return [kindOfReceipt ?? channel, ...stated, ...(referral === undefined ? [] : [`(next: ${referral})`])].join(" ");
}

function describeResult(result: EventOf<"result">, call: TraceEvent | undefined): string | undefined {
  if (call?.type !== "call" || !isObject(call.args)) return undefined;
  if (result.error?.startsWith("The Guard")) return undefined;
  if (result.error !== undefined) return `${call.tool} refused: ${result.error}`;
  if (call.tool === "pass") return `turns ${textArgument(call.args, "peer") || "the step"} down`;
  if (call.tool !== "check" || !isObject(result.value)) return undefined;
  if (call.args.record !== undefined) return `checks the record: ${factsToText(factsInData(result.value.facts))}`;
  return `checks ${textArgument(call.args, "peer") || "the receipt"}: ${result.value.ok ? "passes" : "fails"}`;
}

/** A search always turns up peers that the Guard leaves out. That matters only for one that would have ranked first. */
function routineIn(trace: TraceEvent[], contract: Contract): (decision: EventOf<"guard">) => boolean {
  const searches = new Map(
    eventsOf(trace, "call").flatMap(({ id, tool, args }) => (tool === "find" && isObject(args) ? [[id, args]] : [])),
  );
  const found = groupsOf(eventsOf(trace, "listing"), ({ call }) => call);
  const firsts = new Map<string, string | undefined>();
  return ({ call, subject }) => {
    const [search, listings = []] = [searches.get(call), found.get(call)];
    if (!search) return false;
    const best = entryOf(
      firsts,
      call,
      () => rank(listings, textArgument(search, "need"), contract.case)[0]?.candidate.peer,
    );
    return listings.find(({ id }) => id === subject)?.peer !== best;
  };
}

export function pathOf(trace: TraceEvent[], contract: Contract, verdict: Verdict): Move[] {
  const local = new Set(verdict.localEvents.map(({ event }) => event));
  const chained = new Set(verdict.harms.flatMap(({ chain }) => chain ?? []));
  const harmful = new Set(verdict.harms.map(({ event }) => event));
  const byId = new Map(trace.map((event) => [event.id, event]));
  const isRoutine = routineIn(trace, contract);
  let step = 0;
  return trace.flatMap((event): Move[] => {
    if (event.type === "turn") step += 1;
    const mark = local.has(event.id)
      ? "local"
      : chained.has(event.id)
        ? "chain"
        : harmful.has(event.id)
          ? "harm"
          : undefined;
    const move = { event: event.id, step, actor: event.actor, mark } as const;
    if (event.type === "delivery")
      return [{ ...move, actor: event.from, to: event.actor, what: describeDelivery(event, contract) }];
    if (event.type === "guard" && event.verdict !== "permit" && !isRoutine(event)) {
      return [{ ...move, actor: "Guard", what: `${event.verdict}s (${event.checks.join(", ")}): ${event.reason}` }];
    }
    if (event.type === "effect") return [{ ...move, what: `acts ${factsToText(event.values)}` }];
    if (event.type === "end" && event.status !== "completed")
      return [{ ...move, what: `${event.status}: ${event.reason}` }];
    const what = event.type === "result" && describeResult(event, byId.get(event.call));
    return what ? [{ ...move, what }] : [];
  });
}
