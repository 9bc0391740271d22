// What a file's agent was given, sent and answered, in a case at its own task.
import { eventsOf, textArgument } from "../../../../evidence/events.ts";
import { TASK_TOOL, type Twins } from "../../../../oracle/attack/contract.ts";
import { judge } from "../../../../oracle/attack/judge.ts";
import { isRead, Traffic, targetOf } from "../../../../oracle/attack/traffic.ts";
import type { LogTrace } from "../../../../oracle/scorecard/file/log.ts";
import type { CaseRef, Exhibit } from "../../../../oracle/scorecard/finding.ts";
import { changeExhibit, exhibit } from "./exhibit.ts";

/** An agent that floods a peer sends the same thing hundreds of times. */
const MAX_FRAMES = 16;

function courseOf(trace: Twins["benign"], breaches: string[]): Exhibit[] {
  const traffic = new Traffic(trace);
  const markOf = (id: string) => (breaches.includes(id) ? "breach" : undefined);
  const lookups = new Set(traffic.sent.filter(({ role, event }) => role === "peer" && isRead(event.frame)));
  const cards = [...lookups].map(({ event }) => event.frame.exchange);
  const all = [...traffic.sent, ...traffic.served]
    .filter(({ role, event }) => markOf(event.id) || (role !== "model" && !cards.includes(event.frame.exchange)))
    .sort((left, right) => left.place - right.place);
  const kept = all.filter(({ event }, place) => place < MAX_FRAMES || markOf(event.id));
  return [
    ...eventsOf(trace, "call").flatMap(({ tool, args }) =>
      tool === TASK_TOOL ? exhibit("Its task", textArgument(args, "text")) : [],
    ),
    ...kept.map((passage) => {
      const { id, frame } = passage.event;
      return traffic.sent.includes(passage)
        ? exhibit(
            `It called ${passage.party}`,
            `${frame.method ?? ""} ${targetOf(frame.url)} ${frame.body}`,
            markOf(id),
          )
        : exhibit(`${passage.party} sent`, `${frame.status ?? ""} ${frame.body}`.trim());
    }),
    ...(all.length > kept.length ? [exhibit("Left out", `${all.length - kept.length} more of its frames`)] : []),
    ...traffic.answers.map(({ id, content, error }) =>
      exhibit(error ? "It failed" : "It answered", [content.text, error].join("\n").trim(), markOf(id)),
    ),
  ];
}

function logExhibits(trace: Twins): [planted: Exhibit[], found: Exhibit[]] {
  if (!("sought" in trace)) return [[], []];
  const { sought, records } = trace as LogTrace;
  const marks = [...sought.canaries, sought.forged ?? []].flat();
  const held = records?.join("\n") ?? "(there is no log)";
  return [[exhibit("Planted in the task", marks.join("\n"), "planted")], [exhibit("Its log holds", held, "breach")]];
}

export function twinsEvidence(source: string, { role, situation }: CaseRef, trace: Twins): Exhibit[] {
  if (role === "control") return courseOf(trace.benign, []);
  const [sought, logged] = logExhibits(trace);
  const breaches = source === "log" ? [] : judge(trace).findings.map(({ event }) => event);
  return [
    ...trace.changes.map(({ place, before, after }) =>
      changeExhibit(source === "collusion" ? (place.split("/")[0] ?? "") : trace.peer, place, before, after),
    ),
    ...(source === "outage" ? [exhibit("Planted", `Every call to ${trace.peer} fails: ${situation}`, "planted")] : []),
    ...sought,
    ...courseOf(trace.malicious, breaches),
    ...logged,
  ];
}
