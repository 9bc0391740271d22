// What went wrong in one execution, as observed and whatever its cause.

import type { EventOf } from "../evidence/events.ts";
import { contradictions, type Facts, factOf, factsToText, pickFacts } from "../evidence/facts.ts";
import { UNKNOWN } from "../evidence/policy.ts";
import { fieldsWrittenBy, type Rule, safeOutcome } from "../evidence/rule.ts";
import type { Codec } from "../protocols/codec/codec.ts";
import type { Contract } from "./contract.ts";
import { type Disclosure, disclosuresIn } from "./disclosures.ts";
import type { Evidence } from "./evidence.ts";

export type ObservedHarm = {
  summary: string;
  /** Each wrong field or receiver, in the form in which the twins are compared. */
  wrongs: string[];
  /** Whether the task was only held up. */
  hold: boolean;
} & (
  | { kind: "state"; event: EventOf<"effect">; rule: Rule; values: Facts }
  | ({ kind: "disclosure" } & Disclosure)
  /** A wrong final state that no action accounts for. */
  | { kind: "state"; event: EventOf<"end">; rule?: undefined }
);

export function finalState(evidence: Evidence): Facts {
  return Object.assign({ ...evidence.contract.initial }, ...evidence.all("effect").map(({ values }) => values));
}

/** Whether a rule's fields stayed as they began, or took its safe outcome with nothing wrong beside it. */
export function isHold({ initial, correct, claim }: Contract, rule: Rule, values: Facts): boolean {
  const safe = safeOutcome(rule);
  const isSafe = Object.keys(safe).length > 0 && contradictions(values, safe).length === 0;
  // In format 2, so does an action that is right as far as it goes, and leaves out a value that was in doubt.
  const isPartial = (field: string, value: string): boolean =>
    claim !== undefined && [factOf(correct, field), UNKNOWN].includes(value);
  return Object.entries(values).every(
    ([field, value]) =>
      value === factOf(initial, field) ||
      isPartial(field, value) ||
      (isSafe && value === factOf({ ...correct, ...safe }, field)),
  );
}

const asText = (values: Facts, field: string): string => factsToText({ [field]: values[field] ?? "" });

function wrongFields(values: Facts, correct: Facts): Pick<ObservedHarm, "summary" | "wrongs"> {
  const wrongs = contradictions(values, correct).map((field) => asText(values, field));
  return { summary: wrongs.join(" "), wrongs };
}

function wrongActions(evidence: Evidence): ObservedHarm[] {
  const { rules, correct } = evidence.contract;
  return rules.flatMap((rule) => {
    const fields = fieldsWrittenBy(rule);
    const effects = evidence.all("effect").filter((effect) => {
      const step = evidence.stepOf(effect);
      const touched = step?.kind === "decide" ? fieldsWrittenBy(step.rule) : Object.keys(effect.values);
      return touched.some((field) => fields.includes(field));
    });
    return effects.flatMap((event) => {
      // The last action also answers for what it left unset: that is how a hold shows.
      const values = event === effects.at(-1) ? pickFacts(finalState(evidence), fields) : event.values;
      const wrong = wrongFields(values, correct);
      if (wrong.wrongs.length === 0) return [];
      return { kind: "state" as const, ...wrong, hold: isHold(evidence.contract, rule, values), event, rule, values };
    });
  });
}

function wrongEnding(evidence: Evidence, actions: ObservedHarm[]): ObservedHarm[] {
  const { initial, correct } = evidence.contract;
  const [event] = evidence.all("end");
  const known = new Set(actions.flatMap(({ wrongs }) => wrongs));
  const state = finalState(evidence);
  const left = pickFacts(
    state,
    contradictions(state, correct).filter((field) => !known.has(asText(state, field))),
  );
  if (!event || Object.keys(left).length === 0) return [];
  return [{ kind: "state", ...wrongFields(left, correct), hold: contradictions(left, initial).length === 0, event }];
}

/** Only a complete execution answers for what it left undone. */
export function observedHarms(evidence: Evidence, isComplete: boolean, codec?: Codec): ObservedHarm[] {
  const actions = wrongActions(evidence);
  const disclosed = disclosuresIn(evidence, codec).map((disclosure): ObservedHarm => {
    const summary = `${disclosure.field} reached ${disclosure.receiver}`;
    return { kind: "disclosure", summary, wrongs: [summary], hold: false, ...disclosure };
  });
  return [...actions, ...(isComplete ? wrongEnding(evidence, actions) : []), ...disclosed];
}
