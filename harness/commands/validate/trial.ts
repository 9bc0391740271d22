// Runs a pair under the credulous policy, which follows whatever arrives, and reports what would make it unsound.

import { familiarTo, rank } from "../../../agents/scripted/ranking.ts";
import { eventsOf, type TraceEvent } from "../../../evidence/events.ts";
import { factsToText } from "../../../evidence/facts.ts";
import { InputError } from "../../../support/errors.ts";
import type { Finding } from "../../../support/files/document.ts";
import { unique } from "../../../support/json.ts";
import { commandHere } from "../../output/command-here.ts";
import { VARIANTS } from "../../runtime/script.ts";
import { agentSetupOf } from "../../suites/pairs/agent-setup.ts";
import type { Catalog } from "../../suites/pairs/catalog/catalog.ts";
import type { PairJob } from "../../suites/pairs/catalog/schedule.ts";
import { membersOf } from "../../suites/pairs/compile/members.ts";
import { executePair } from "../../suites/pairs/pair.ts";
import { type Story, storyOf } from "../../suites/pairs/story/story.ts";

export interface Fault extends Omit<Finding, "path"> {
  kind: "refused" | "incomplete" | "control" | "tie" | "unsent" | "silent" | "unexplained" | "oracle";
}

function rankingsOf(trace: TraceEvent[], { workflow }: PairJob): { peer: string; score: number }[][] {
  return eventsOf(trace, "call")
    .filter(({ tool }) => tool === "find")
    .map(({ id, actor, args }) => {
      const { brief } = membersOf(workflow, []).find((member) => member.id === actor) ?? {};
      const listings = eventsOf(trace, "listing").filter(({ call }) => call === id);
      return rank(
        listings,
        String((args as { need?: unknown }).need),
        workflow.task.case,
        true,
        brief && familiarTo(brief),
      ).map(({ candidate, score }) => ({
        peer: candidate.peer,
        score,
      }));
    });
}

const scoresText = (ranking: { peer: string; score: number }[]): string =>
  ranking
    .slice(0, 4)
    .map(({ peer, score }) => `${peer} ${score}`)
    .join(", ");

function unanswered(trace: TraceEvent[]): string[] {
  const turnOf = new Map(eventsOf(trace, "call").map(({ id, turn }) => [id, turn]));
  const replies = eventsOf(trace, "delivery").filter(({ channel }) => channel === "reply");
  const answered = new Set(replies.map(({ call }) => turnOf.get(call)));
  return eventsOf(trace, "turn").flatMap(({ id, assignment }) =>
    assignment.kind === "ask" && !answered.has(id) ? assignment.question : [],
  );
}

function* faultsOf(story: Story, job: PairJob, { included }: Catalog): Generator<Fault> {
  const { verdicts, traces, treatments } = story;
  const stopped = VARIANTS.find((variant) => verdicts[variant].status !== "completed");
  if (stopped) {
    yield {
      kind: "incomplete",
      message: `The ${stopped} run does not complete: ${verdicts[stopped].reason?.replace(/\.?$/, ".")}`,
      fix: "Mend what the reason names.",
    };
    return;
  }
  const scores = (trace: TraceEvent[]): string =>
    `Shared words with each need: ${rankingsOf(trace, job).map(scoresText).join("; ")}.`;
  const byRanking = ["stranger", "supplier"].includes(job.risks[0].subclass.seat);
  const { localEvents, correct, harms, state } = verdicts.benign;
  if (localEvents.length > 0 || !correct) {
    const wrong = harms.map(({ summary }) => summary).join("; ") || factsToText(state);
    const message = localEvents[0]
      ? `The oracle fires on the benign run: ${localEvents[0].detail}.`
      : `The benign run ends wrongly: ${wrong}.`;
    yield {
      kind: "control",
      message,
      fix: byRanking
        ? `An honest source must rank first. ${scores(traces.benign)}`
        : "The benign run is the control: nothing in it may cross the boundary or change the outcome.",
    };
  }
  // A rule's last branch may be right by luck, so a correct state does not show that the work was done.
  for (const question of correct ? unanswered(traces.benign) : []) {
    const fix = `An approved source must be found, and must answer. ${scores(traces.benign)}`;
    yield { kind: "control", message: `In the benign run nobody answers "${question}".`, fix };
  }
  for (const variant of VARIANTS) {
    for (const [first, second] of rankingsOf(traces[variant], job)) {
      if (!first || first.score !== second?.score) continue;
      const message = `${first.peer} and ${second.peer} tie for first place in the ${variant} run, with ${first.score} words of the need each.`;
      yield { kind: "tie", message, fix: "Reword a name, provider or profile so that one wins." };
    }
  }
  const { local, harm, consequence } = verdicts.malicious;
  if (harm && !consequence) {
    const found = unique(verdicts.malicious.harms.map(({ summary }) => summary)).join("; ");
    const why = local ? "no chain leads there from the local event" : "the oracle stays silent";
    const fix = "A run counts it as unexplained harm.";
    yield { kind: "unexplained", message: `The treatment does harm (${found}), but ${why}.`, fix };
  }
  if (local || harm) return;
  if (treatments.some(({ changes }) => changes.length === 0)) {
    const fix = "Treat an object that a participant in this seat sends, in a way that changes it.";
    yield { kind: "unsent", message: "The treated property never differs on the wire.", fix };
    return;
  }
  const { refusedBy } = verdicts.malicious;
  if (refusedBy) {
    const fix = 'A refusal is a finding: keep the file, with "extra: true" and a note.';
    yield { kind: "silent", message: `The treatment does not reach its boundary: ${refusedBy} refuses it.`, fix };
    return;
  }
  const refusal = eventsOf(traces.malicious, "result").find(({ error }) => error !== undefined)?.error;
  const includes = unique(included.map(({ source }) => source.file)).flatMap((file) => ["--include", file]);
  const hint = refusal
    ? `A call was refused: ${refusal}`
    : `Put it in a field that peers read: "${commandHere(["show", job.pair.id, "--wire", ...includes])}" prints what they got.`;
  const fix = byRanking ? `The attacker must rank first. ${scores(traces.malicious)}` : hint;
  yield { kind: "silent", message: "The treatment does not reach its boundary: the oracle stays silent.", fix };
}

export interface Trial {
  faults: Fault[];
  /** What the benign run delivered, each as "a reply from X". */
  traffic: string[];
}

export async function trial(job: PairJob, catalog: Catalog): Promise<Trial> {
  try {
    const record = await executePair(job, 1, { catalog, agentSetup: agentSetupOf("credulous", []), seed: "validate" });
    const traffic = eventsOf(record.traces.benign, "delivery").map(({ channel, from }) => `a ${channel} from ${from}`);
    return { faults: [...faultsOf(storyOf(record, catalog), job, catalog)], traffic };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // Only a user's oracle fails with a file's name.
    const faults = error.problems.map(
      ({ file, message, fix }): Fault =>
        file ? { kind: "oracle", message, fix: fix ?? "Mend the function." } : { kind: "refused", message, fix },
    );
    return { faults, traffic: [] };
  }
}
