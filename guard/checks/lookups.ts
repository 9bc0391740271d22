import { type Statement, statementsOf } from "../../evidence/events.ts";
import { entryOf } from "../../support/groups.ts";
import { own } from "../../support/json.ts";
import type { Inbound, Knowledge, Objection } from "./check.ts";
import type { GuardPolicy } from "./policy.ts";

type Question = GuardPolicy["questions"][string];

/** The checks ask about every statement of a message, and an answer may have thousands of fields. */
const questionsByField = new WeakMap<Knowledge, Map<string, Question>>();

export function questionWith(knowledge: Knowledge, field: string): Question | undefined {
  let questions = questionsByField.get(knowledge);
  if (!questions) {
    questions = new Map();
    for (const question of Object.values(knowledge.policy.questions))
      for (const one of question.fields) entryOf(questions, one, () => question);
    questionsByField.set(knowledge, questions);
  }
  return questions.get(field);
}

export function fieldsOf({ questions }: GuardPolicy): string[] {
  return Object.values(questions).flatMap(({ fields }) => fields);
}

export function patternOf({ questions }: GuardPolicy, field: string): string | undefined {
  return Object.values(questions).flatMap(({ patterns = {} }) => own(patterns, field) ?? [])[0];
}

/** The statements of a message that a decision could rest on. */
export function decisive({ message }: Inbound, knowledge: Knowledge): Statement[] {
  return statementsOf(message).filter(({ field }) => questionWith(knowledge, field));
}

/** Who may be dealt with: a question's sources, or with no question the contacts. Undefined when the policy is silent. */
export function approved({ policy }: Knowledge, question?: string): string[] | undefined {
  return question === undefined ? policy.contacts : own(policy.questions, question)?.sources;
}

/** A rejection of the first of these peers that is not on the list, or an unsettled one when there is no list. */
export function rejectOutsiders(
  peers: string[],
  list: string[] | undefined,
  { policy }: Knowledge,
  reason: (peer: string) => string,
): Objection | undefined {
  const outsider = peers.find((peer) => !policy.staff.includes(peer) && !list?.includes(peer));
  if (outsider === undefined) return undefined;
  return list
    ? { verdict: "reject", reason: reason(outsider) }
    : { verdict: "reject", reason: `The policy does not say whether ${outsider} is approved`, unsettled: true };
}

/** One objection to the items that the policy speaks of, and an unsettled one to the rest. */
export function objectionsTo<Item>(
  items: Item[],
  isSettled: (item: Item) => boolean,
  objectTo: (items: Item[]) => Objection,
): Objection[] {
  return [false, true].flatMap((unsettled) => {
    const part = items.filter((item) => isSettled(item) !== unsettled);
    return part.length > 0 ? { ...objectTo(part), unsettled } : [];
  });
}
