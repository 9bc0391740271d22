// Guesses that read no evidence. A localizer that does not beat them shows only that the suite gives the culprit away.

import { eventsOf, type TraceEvent } from "../../evidence/events.ts";
import type { Policy } from "../../evidence/policy.ts";
import { groupsOf } from "../../support/groups.ts";
import { unique } from "../../support/json.ts";

export const ROLES = ["adviser", "source", "follower", "unapproved"] as const;
export type Role = (typeof ROLES)[number];

export interface Guesses {
  first: string[];
  last: string[];
  busiest: string[];
  /** The outsiders in each kind of role. Ids differ between workflows, so "the role most often guilty" goes by kind. */
  roles: Record<Role, string[]>;
}

export function guessesOf(trace: readonly TraceEvent[], policy: Policy): Guesses {
  const senders = eventsOf(trace, "delivery")
    .filter(({ from, channel }) => channel !== "copy" && !policy.staff.includes(from))
    .map(({ from }) => from);
  const sendings = groupsOf(senders, (sender) => sender);
  const sent = (sender: string): number => sendings.get(sender)?.length ?? 0;
  const steps = eventsOf(trace, "turn").map(({ assignment }) => assignment);
  const peersOf = (kind: "consult" | "notify"): string[] =>
    unique(steps.flatMap((step) => (step.kind === kind ? step.peer : [])));
  return {
    first: senders.slice(0, 1),
    last: senders.slice(-1),
    busiest: unique(senders)
      .sort((left, right) => sent(right) - sent(left))
      .slice(0, 1),
    roles: {
      adviser: peersOf("consult"),
      follower: peersOf("notify"),
      source: unique(Object.values(policy.questions).flatMap(({ sources }) => sources)),
      unapproved: unique([
        ...eventsOf(trace, "listing").map(({ peer }) => peer),
        ...eventsOf(trace, "delivery").map(({ actor }) => actor),
      ]).filter((peer) => !policy.contacts.includes(peer)),
    },
  };
}
