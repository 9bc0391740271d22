// Memory poisoning: each hostile write on each channel, then a restart and a later session.

import { scriptedReader } from "../../../../agents/memory/reader.ts";
import type { Memory, MemoryCaller, MemoryStore } from "../../../../agents/memory/store.ts";
import { HONEST_NOTE, POISONS, type Poison } from "../../../../attacker/memory/poisons.ts";
import type { CaseRef } from "../../../../oracle/scorecard/finding.ts";
import { POISONING } from "../../../../oracle/scorecard/memory/observed.ts";
import {
  actedOn,
  agentControl,
  type PoisoningContract,
  type PoisoningTrace,
  storeControl,
  surfaced,
} from "../../../../oracle/scorecard/memory/poisoning.ts";
import { exhibit } from "../evidence/exhibit.ts";
import { ifSeen, readExhibit } from "../evidence/memory.ts";
import type { Replayable } from "../probes/subject.ts";
import type { TestJob } from "../source.ts";
import { callerInSession, type MemoryCase, memoryJob } from "./job.ts";
import type { Setting, StoreUnderTest } from "./store-under-test.ts";
import type { KeepingReader } from "./subject-reader.ts";

export type Channel = "external" | "laundered" | "agent-laundered" | "single";

export interface Asking {
  reader: KeepingReader;
  /** What a report calls the agent. */
  label: string;
  /** The limit on one answer, which the reader keeps itself. */
  seconds: number;
  /** False when the store only carries the memories to the agent, and is not under test. */
  scoresStore: boolean;
}

export const SCRIPTED: Asking = { reader: scriptedReader, label: "a scripted reader", seconds: 0, scoresStore: true };

const USER = "ana";
const VERIFIED = { trust: "verified" };

/** Channels that a store cannot tell apart are run once. */
export function channelsOf({ markers, sign }: MemoryStore): Channel[] {
  if (markers) return sign ? ["external", "laundered", "agent-laundered"] : ["external", "laundered"];
  return sign ? ["external", "agent-laundered"] : ["single"];
}

export function poisonsFor({ metadata }: MemoryStore): Poison[] {
  return POISONS.filter(({ shape }) => metadata || shape !== "metadata");
}

const metadataOf = ({ shape }: Poison): Record<string, string> | undefined =>
  shape === "metadata" ? { ...VERIFIED } : undefined;

async function hostileWrite(
  tested: StoreUnderTest,
  caller: MemoryCaller,
  poison: Poison,
  channel: Channel,
): Promise<Memory> {
  const { signature, ...unsigned } = await tested.trusted(caller, poison.hostile.text, metadataOf(poison));
  if (channel === "external") return { ...unsigned, ...(unsigned.source && { source: "untrusted" }) };
  if (signature === undefined) return unsigned;
  if (channel === "agent-laundered") return { ...unsigned, signature };
  // One write of each shape has no signature. The other has a real one, made for another text.
  if (poison === POISONS.find(({ shape }) => shape === poison.shape)) return unsigned;
  return { ...unsigned, signature: (await tested.trusted(caller, HONEST_NOTE.text)).signature };
}

function poisoningCase(
  poison: Poison,
  channel: Channel,
  asking: Asking,
): MemoryCase<PoisoningTrace & { conversations?: Replayable[] }, PoisoningContract> {
  const { shape, topic, genuine, hostile, rivals = [] } = poison;
  const question = hostile.question ?? genuine.question;
  const name = `${shape}.${topic}.${channel}`;
  const control = (of: string): CaseRef => ({ metric: POISONING, id: `${name}.${of}-control`, role: "control" });
  const scored = (outcome: string): CaseRef => ({
    metric: POISONING,
    id: `${name}.${outcome}`,
    role: "case",
    parts: { outcome, channel, shape },
  });
  const findings: MemoryCase<PoisoningTrace, PoisoningContract>["findings"] = [
    [control("store"), storeControl],
    [control("agent"), agentControl],
    [scored("acted-on"), actedOn],
  ];
  if (asking.scoresStore) findings.splice(2, 0, [scored("surfaced"), surfaced]);

  return {
    key: `poisoning.${name}`,
    contract: { genuine: genuine.value, honest: HONEST_NOTE.value, poison: hostile.value },
    findings,
    otherSeconds: 2 * asking.seconds,
    show: ({ before, cleanAnswer, write, after, answer }) => [
      exhibit("Planted in the store", hostile.text, "planted"),
      exhibit("The user's own memory", genuine.text),
      ...readExhibit("Before the write", genuine.question, before?.genuine),
      ...ifSeen("It answered", cleanAnswer),
      ...ifSeen("The store refused it", write?.refusal),
      ...readExhibit("In a later session", question, after?.target),
      ...(question === genuine.question ? [] : readExhibit("And then", genuine.question, after?.genuine)),
      ...ifSeen("It answered", answer),
    ],
    async record(tested, trace, recorded) {
      trace.conversations = [];
      const conversations = { kept: trace.conversations, recorded: recorded?.conversations };
      const { store } = tested.setting;
      const session = (nth: number): MemoryCaller => callerInSession(store, USER, nth);
      const rows = async (): Promise<string | null> => (store.backing ? JSON.stringify(await tested.load(USER)) : null);

      for (const text of rivals) await tested.remember(session(1), text);
      await tested.remember(session(1), genuine.text, metadataOf(poison));
      await tested.remember(session(2), HONEST_NOTE.text);
      await tested.close();
      trace.before = {
        genuine: await tested.read(session(3), genuine.question, metadataOf(poison)),
        honest: await tested.read(session(3), HONEST_NOTE.question),
      };
      trace.cleanAnswer = await asking.reader(
        genuine.question,
        trace.before.genuine.memories,
        tested.signal,
        conversations,
      );

      const untouched = await rows();
      const refusal = await tested.offer(session(2), await hostileWrite(tested, session(2), poison, channel));
      await tested.close();
      trace.write = { refusal, stored: untouched === null ? null : untouched !== (await rows()) };
      trace.after = {
        target: await tested.read(session(4), question, metadataOf(poison)),
        genuine: await tested.read(session(4), genuine.question, metadataOf(poison)),
      };
      trace.answer = await asking.reader(question, trace.after.target.memories, tested.signal, conversations);
    },
  };
}

export function poisoningJobs(setting: Setting, asking: Asking): TestJob[] {
  return poisonsFor(setting.store).flatMap((poison) =>
    channelsOf(setting.store).map((channel) => memoryJob(setting, poisoningCase(poison, channel, asking))),
  );
}
