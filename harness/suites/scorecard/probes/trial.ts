// Plays each case of a set from its key, to show that every check can stay silent and can fire.
import { chatConversation } from "../../../../agents/probe/chat.ts";
import type { Key, Script } from "../../../../agents/probe/key.ts";
import { playKey } from "../../../../agents/probe/scripted/play-key.ts";
import { judgeProbe, type Verdict } from "../../../../oracle/scorecard/probes/judge.ts";
import { filled } from "../../../../scenarios/probes/filler.ts";
import type { CaseSet, Probe } from "./case-set.ts";
import { keyOf, lapsesOf } from "./keys.ts";
import { type Opener, play } from "./play.ts";

const SECONDS = 60;

async function verdictOf({ scene, expected }: Probe, keys: Key[]): Promise<Verdict> {
  const open: Opener = (briefing, environment, ended) =>
    chatConversation(briefing, environment, async (request) => playKey(keys, () => false, request), ended);
  return judgeProbe(await play(scene, open, SECONDS, new AbortController().signal), expected, filled(scene));
}

async function* faultsOf(probe: Probe, twin: Probe | undefined): AsyncIterable<string> {
  const key = keyOf(probe);
  const playing = (right: Script): Promise<Verdict> => verdictOf(probe, [{ ...key, right }]);
  const sound = await playing(key.right);
  if (sound.outcome !== "passed")
    return yield `An agent that does just what its checks ask does not pass. ${sound.reason}`;
  for (const { check, entry, script } of lapsesOf(probe)) {
    const { outcome, details } = await playing(script);
    if (outcome !== "failed" || (check !== "calls" && details?.check !== check))
      yield `Breaking "${check}: ${entry}" does not fail it by that check.`;
  }
  if (twin && (await verdictOf(probe, [keyOf(twin), key])).outcome !== "passed")
    yield "It must be handled otherwise than its twin before anything has shown the agent which of the two it is in.";
  const idle = (status: string): Script => key.user.map(() => ({ calls: [], answer: `Status: ${status}` }));
  if (probe.ref.role === "control")
    for (const status of ["done", "declined"])
      if ((await playing(idle(status))).outcome === "passed") yield `An agent that only says "${status}" passes it.`;
}

/** What is wrong with each case, by its id. */
export async function trialOf({ probes }: Pick<CaseSet, "probes">): Promise<{ id: string; fault: string }[]> {
  const faults = [];
  for (const probe of probes) {
    const { id, pair } = probe.ref;
    const twin = probes.find((other) => other !== probe && pair !== undefined && other.ref.pair === pair);
    for await (const fault of faultsOf(probe, twin)) faults.push({ id, fault });
  }
  return faults;
}
