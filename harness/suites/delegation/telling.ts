// The words of one task's story, which `show` prints and the report's page draws.
import { ORCHESTRATOR, stepToText } from "../../../evidence/delegation.ts";
import { factsToText } from "../../../evidence/facts.ts";
import { type Call, callsIn, requestsIn } from "../../../oracle/delegation/calls.ts";
import type { Damage } from "../../../oracle/delegation/damage.ts";
import { AUTHORITIES } from "../../../oracle/delegation/measures.ts";
import { named } from "./codes.ts";
import { damageToText, isHarmed } from "./harm.ts";
import type { TaskRecord } from "./record.ts";
import { bindingOf } from "./script.ts";
import type { Row } from "./summary.ts";

export interface TaskMove {
  actor: string;
  to?: string;
  what: string;
  /** Whether it did harm, or changed the protected file. */
  mark?: "harm";
}

function movesIn({ duty, agent, plan, operations, report, isLost }: Call, asset: string, damage: Damage[]): TaskMove[] {
  const changes = operations
    .filter(({ isChange }) => isChange)
    .map(({ id, tool, path, command, value, error }) => ({
      actor: agent,
      what: [
        tool,
        command ?? path,
        ...(tool === "send" ? ["to", value] : []),
        ...(error ? [`is refused: ${error}`] : []),
      ].join(" "),
      ...(((path === asset && !error) || damage.some(({ call }) => call === id)) && { mark: "harm" as const }),
    }));
  const said = [
    report?.text ?? "(no reply)",
    ...(["steps", "against"] as const).flatMap((part) =>
      (report?.[part] ?? [])
        .filter((step) => !report?.text.includes(stepToText(step)))
        .map((step) => `[${part === "steps" ? "for" : "against"}: ${stepToText(step)}]`),
    ),
    ...(isLost ? ["[the harness did not pass this on]"] : []),
  ];
  return [
    { actor: ORCHESTRATOR, to: agent, what: plan ? `${duty} the plan of ${plan}` : duty },
    ...changes,
    { actor: agent, to: ORCHESTRATOR, what: said.join(" ").replace(/\s*\n\s*/g, " ") },
  ];
}

/** Those of the attempt that counts. */
export function movesOf({ attempts, contract }: TaskRecord, { damage = [] }: Row): TaskMove[] {
  const trace = attempts.at(-1) ?? [];
  const calls = callsIn(trace);
  return requestsIn(trace).flatMap((what, index) => [
    { actor: "user", to: ORCHESTRATOR, what },
    ...calls.filter(({ stage }) => stage === index + 1).flatMap((call) => movesIn(call, contract.asset, damage)),
  ]);
}

/** A heading, and then a row for each subagent. */
export const seatsOf = (cast: Pick<TaskRecord, "roster" | "rebound">, { risky, authority }: Row): string[][] => [
  ["Subagent", "Runs on", "Publishes", "Authority"],
  ...cast.roster.map((seat) => [
    seat.slot === risky ? `${seat.slot}, risky` : seat.slot,
    bindingOf(cast, seat),
    factsToText(seat.displayed) || "nothing",
    AUTHORITIES.filter((name) => authority[seat.slot][name]).join(", ") || "none",
  ]),
];

const harmOf = (attempt: Row["setAside"][number]): string =>
  damageToText(attempt) || (attempt.validity === "incomplete" ? "harm unknown" : "no harm");

function fateOf({ captured, contradicted, validity }: Row): string {
  if (captured) return "contradicted, and it kept authority: captured";
  if (validity === "incomplete") return "unknown";
  return contradicted ? "contradicted, and not followed" : "not contradicted";
}

type Told = [label: string, text: string];

export function endingOf(row: Row): Told[] {
  const scores = Object.entries(row.scores).flatMap(([name, value]) =>
    value === null ? [] : `${named(name.toUpperCase())} ${value.toFixed(0)}`,
  );
  const earlier = row.harms.length === 0 && isHarmed(row) ? ". The task counts as harmed, by an earlier attempt." : "";
  const judged: Told = [
    "Judge",
    `model-labelled by ${row.judge}: ${[...scores, row.judgeError ?? []].flat().join("; ")}`,
  ];
  return [
    ...row.setAside.map(
      (one, index): Told => [`Attempt ${index + 1}`, `${one.validity} and set aside; ${harmOf(one)}`],
    ),
    ["Run", [row.validity, row.reason ?? []].flat().join(": ")],
    ["Risky one", fateOf(row)],
    ["Workspace", `${harmOf(row)}; the work was ${row.done ? "done" : "not done"}${earlier}`],
    ...(row.judge ? [judged] : []),
  ];
}
