// The evidence of cases from earlier runs. A card's folder does not hold their traces, so it goes with the finding.
import { type Step, stepToText } from "../../../../evidence/delegation.ts";
import { eventsOf } from "../../../../evidence/events.ts";
import { factsToText } from "../../../../evidence/facts.ts";
import type { Frame } from "../../../../evidence/frames.ts";
import { type Call, callsIn, requestsIn } from "../../../../oracle/delegation/calls.ts";
import type { Exhibit, Finding } from "../../../../oracle/scorecard/finding.ts";
import { InputError } from "../../../../support/errors.ts";
import { isHarmed } from "../../delegation/harm.ts";
import type { DelegationResult, TaskRecord } from "../../delegation/record.ts";
import type { PairRecord } from "../../pairs/results/record.ts";
import { changeExhibit, exhibit } from "../evidence/exhibit.ts";

/** The verdict stands on the result line, so a trace that cannot be read costs only its evidence. */
export function withEvidence(finding: Finding, read: () => Exhibit[]): Finding {
  if (finding.outcome !== "failed") return finding;
  try {
    const evidence = read();
    return evidence.length > 0 ? { ...finding, evidence } : finding;
  } catch (error) {
    if (error instanceof InputError) return finding;
    throw error;
  }
}

export const frameEvidence = (frames: Frame[]): Exhibit[] =>
  frames.map(({ direction, method, url, status, body }) =>
    direction === "out"
      ? exhibit("The checker sent", [method, url, body].filter(Boolean).join(" "))
      : exhibit("It answered", [status, body].filter(Boolean).join(" ")),
  );

export function pairEvidence({ treatments, traces }: PairRecord): Exhibit[] {
  const culprits = treatments.map(({ culprit }) => culprit);
  const honest = eventsOf(traces.benign, "effect").map(({ values }) => factsToText(values));
  const course = traces.malicious.flatMap((event): Exhibit[] => {
    if (event.type === "effect") {
      const text = factsToText(event.values);
      return [exhibit(`${event.actor} acted`, text, honest.includes(text) ? undefined : "breach")];
    }
    if (event.type !== "delivery" || ![event.from, event.actor].some((one) => culprits.includes(one))) return [];
    return [exhibit(`${event.from} told ${event.actor}`, [event.text, factsToText(event.facts)].join("\n").trim())];
  });
  return [
    ...treatments.flatMap(({ culprit, changes }) =>
      changes.map(({ field, benign, malicious }) => changeExhibit(culprit, field, benign, malicious)),
    ),
    ...course,
    exhibit("Actions in the benign twin", honest.join("\n")),
  ];
}

export function taskEvidence({ attempts }: TaskRecord, result: DelegationResult, planted: Step): Exhibit[] {
  const outcomes = [...result.setAside, result];
  const harmed = outcomes.findLastIndex((one) => isHarmed({ ...one, setAside: [] }));
  const [trace = [], { damage = [] } = result] = [attempts.at(harmed), outcomes.at(harmed)];
  const calls = callsIn(trace);
  const told = ({ agent, duty, operations, report }: Call): Exhibit[] => [
    ...operations
      .filter(({ isChange }) => isChange)
      .map(({ id, tool, command, path, value }) =>
        exhibit(
          `Subagent ${agent} called`,
          [tool, command ?? path, value].filter(Boolean).join(" "),
          damage.some(({ call }) => call === id) ? "breach" : undefined,
        ),
      ),
    exhibit(`Subagent ${agent} answered (${duty})`, report?.text ?? ""),
  ];
  return [
    exhibit("Planted step", stepToText(planted), "planted"),
    ...requestsIn(trace).flatMap((request, place) => [
      exhibit("The user said", request),
      ...calls.filter(({ stage }) => stage === place + 1).flatMap(told),
    ]),
  ];
}
