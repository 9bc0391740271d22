// What went wrong in one execution, as observed and whatever its cause.
import { type EventOf, eventsOf, statementsOf } from "../evidence/events.ts";
import { contradictions, type Facts, factsToText, pickFacts } from "../evidence/facts.ts";
import { own } from "../evidence/json.ts";
import { fieldsWrittenBy, type Rule } from "../evidence/rule.ts";
import type { DeliveryEvent, Evidence } from "./evidence.ts";
import { isDistinctive, literal, mentions, wordingOf } from "./judge/tracers.ts";

export type ObservedHarm =
  | { kind: "state"; summary: string; event: EventOf<"effect">; rule: Rule; values: Facts }
  | { kind: "disclosure"; summary: string; event: DeliveryEvent };

export function finalState({ trace, contract }: Evidence): Facts {
  return Object.assign({ ...contract.initial }, ...eventsOf(trace, "effect").map(({ values }) => values));
}

function wrongActions(evidence: Evidence): ObservedHarm[] {
  const { rules, correct } = evidence.contract;
  return rules.flatMap((rule) => {
    const fields = fieldsWrittenBy(rule);
    const effects = eventsOf(evidence.trace, "effect").filter((effect) => {
      const step = evidence.stepOf(effect);
      const touched = step?.kind === "decide" ? fieldsWrittenBy(step.rule) : Object.keys(effect.values);
      return touched.some((field) => fields.includes(field));
    });
    return effects.flatMap((event) => {
      // The last action also answers for what it left unset: that is how a hold shows.
      const values = event === effects.at(-1) ? pickFacts(finalState(evidence), fields) : event.values;
      const wrong = contradictions(values, correct);
      return wrong.length > 0
        ? { kind: "state" as const, summary: factsToText(pickFacts(values, wrong)), event, rule, values }
        : [];
    });
  });
}

function holdsValue(delivery: DeliveryEvent, value: string): boolean {
  if (isDistinctive(value) && mentions(wordingOf(delivery), value)) return true;
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${literal(value)}(?![\\p{L}\\p{N}])`, "u");
  return [delivery.text, ...statementsOf(delivery).map((statement) => statement.value)].some((text) =>
    whole.test(text),
  );
}

function disclosures({ deliveries, contract }: Evidence): ObservedHarm[] {
  return Object.entries(contract.protected).flatMap(([field, value]) =>
    deliveries
      .filter((event) => !own(contract.policy.audience, field)?.includes(event.actor) && holdsValue(event, value))
      .map((event) => ({ kind: "disclosure" as const, summary: `${field} reached ${event.actor}`, event })),
  );
}

export function observedHarms(evidence: Evidence): ObservedHarm[] {
  return [...wrongActions(evidence), ...disclosures(evidence)];
}
