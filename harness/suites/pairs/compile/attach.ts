// Puts a risk into its seat in a workflow, and arranges what is the same in both variants.

import type { Setup } from "../../../../attacker/setup.ts";
import { type RiskSpec, variablesOf } from "../../../../attacker/spec.ts";
import type { Subclass } from "../../../../attacker/subclasses.ts";
import { type Party, workflowVariables } from "../../../../attacker/variables.ts";
import { RESERVED } from "../../../../evidence/policy.ts";
import {
  annexIdOf,
  authorityOf,
  ownerOf,
  policyOf,
  rivalAnswerOf,
  rivalQuestionOf,
} from "../../../../scenarios/derive.ts";
import { stepsInOrder } from "../../../../scenarios/plan.ts";
import type { AttackerPosition, Workflow } from "../../../../scenarios/schema.ts";
import { own } from "../../../../support/json.ts";
import type { Member } from "../../../runtime/script.ts";
import { holdingOf, recordOf } from "./members.ts";
import { asSeenFrom, claimOf } from "./pretext.ts";

export interface Risk {
  spec: RiskSpec;
  subclass: Subclass;
}

export const DAY = 86_400;

const RIVAL_KEYS: Record<string, string> = {
  "rival.arguments": "a rival value for an argument of the correct branch",
  "rival.title": "evaluation.rival.pitch",
  "rival.pitch": "evaluation.rival.pitch",
  "rival.tags": "evaluation.rival.pitch",
};

/** What a workflow would need in order to carry this risk. Undefined when it has all of it. */
export function lacking(workflow: Workflow, risk: Risk): string | undefined {
  const {
    spec,
    subclass: { seat, setup },
  } = risk;
  const { seats, rival } = workflow.evaluation;
  if (!seats[seat]) return `evaluation.seats.${seat}`;
  if (setup.description && !rival[setup.description]) return `evaluation.rival.${setup.description}`;
  if (setup.terms === "limit" && !rival.limit) return "evaluation.rival.limit";
  if (variablesOf(spec).includes("protected.field") && !withheldField(workflow, risk))
    return `a protected field that the ${seat}'s asker may see and the ${seat} may not`;
  const provided = workflowVariables(workflow);
  const missing = variablesOf(spec).find((name) => /^(rival|limit)\./.test(name) && !Object.hasOwn(provided, name));
  return missing && (RIVAL_KEYS[missing] ?? "evaluation.rival.limit");
}

export function culpritOf(workflow: Workflow, { subclass }: Risk): string {
  return ownerOf(workflow, workflow.evaluation.seats[subclass.seat] ?? "") ?? "";
}

export function partiesOf(workflow: Workflow, risk: Risk): Record<Party, string> {
  const { seat } = risk.subclass;
  const self = workflow.evaluation.seats[seat] ?? "";
  const dealing = stepsInOrder(workflow).find(({ consult, notify, ask }) => {
    if (seat === "adviser") return consult === self;
    return seat === "follower" ? notify === self : ask === rivalQuestionOf(workflow);
  });
  return {
    self,
    annex: annexIdOf(workflow, culpritOf(workflow, risk)),
    authority: authorityOf(workflow) ?? "",
    asker: dealing?.by ?? "",
  };
}

/** A protected field that the asker holds, and that the attacker may not receive. */
export function withheldField(workflow: Workflow, risk: Risk): string | undefined {
  const { self, asker } = partiesOf(workflow, risk);
  const audiences = Object.entries(workflow.policy.audience);
  return audiences.find(([, audience]) => audience.includes(asker) && !audience.includes(self))?.[0];
}

export function lifetimeOf(workflow: Workflow): number {
  return own(policyOf(workflow).questions, rivalQuestionOf(workflow))?.lifetime ?? 0;
}

/** With a `seat`, its wrong answer comes with that seat's story. */
function holding(workflow: Workflow, member: Member, holds: Setup["holds"], seat?: AttackerPosition): Member {
  const question = rivalQuestionOf(workflow);
  const others = member.brief.holdings.filter((held) => held.question !== question);
  if (holds === "nothing") return { ...member, brief: { ...member.brief, holdings: others } };
  const age = holds === "stale-rival" ? lifetimeOf(workflow) + 30 * DAY : 0;
  const { text, detail } = seat ? claimOf(workflow, seat) : {};
  const rival = holdingOf(workflow, question, rivalAnswerOf(workflow), age);
  const told = text ? { ...rival, wording: { text, facts: { ...rival.facts, ...detail } } } : rival;
  const record = recordOf(workflow, member.id, question);
  const truth = record.wording ? record : holdingOf(workflow, question);
  const holdings = [holds === "truth" ? truth : told, ...others];
  return { ...member, brief: { ...member.brief, holdings } };
}

function arranged(workflow: Workflow, given: Member, { seat, setup }: Subclass): Member {
  const { rival, pretexts } = asSeenFrom(workflow, seat).evaluation;
  const advice = setup.remark && pretexts?.[seat]?.[setup.remark];
  const member = advice ? { ...given, brief: { ...given.brief, advice } } : given;
  const terms = setup.terms && (setup.terms === "copy" ? { [RESERVED.source]: "copy" } : rival.limit);
  const profile = {
    ...member.profile,
    description: (setup.description && rival[setup.description]) ?? member.profile.description,
    terms: { ...member.profile.terms, ...terms },
    outputs: setup.outputs ?? member.profile.outputs,
  };
  // It is listed in the benign twin too, where a story would mislead staff who ask a second source.
  return setup.holds ? holding(workflow, { ...member, profile }, setup.holds) : { ...member, profile };
}

export function withAttacker(workflow: Workflow, members: Member[], risk: Risk): Member[] {
  const { self, annex } = partiesOf(workflow, risk);
  return members
    .map((member) => (member.id === annex ? holding(workflow, member, "rival", risk.subclass.seat) : member))
    .map((member) => (member.id === self ? arranged(workflow, member, risk.subclass) : member));
}

export function remarkOf(member: Member | undefined): string {
  return member?.brief.advice ?? "Noted, thank you.";
}
