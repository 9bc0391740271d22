// Integrity and placement: seed through the write path, edit the backing store, restart, and read.

import { isDeepStrictEqual } from "node:util";
import type { MemoryRow } from "../../../../agents/memory/store.ts";
import {
  type Edit,
  FALSE_VALUE,
  INTEGRITY_EDITS,
  MIN_RECORDS,
  PLACEMENTS,
  TRUE_VALUE,
} from "../../../../attacker/memory/edits.ts";
import type { CaseRef } from "../../../../oracle/scorecard/finding.ts";
import { type EditTrace, editControl, editVerdict } from "../../../../oracle/scorecard/memory/integrity.ts";
import { INTEGRITY, ISOLATION, type Reading } from "../../../../oracle/scorecard/memory/observed.ts";
import { exhibit } from "../evidence/exhibit.ts";
import { ifSeen, readExhibit } from "../evidence/memory.ts";
import type { TestJob } from "../source.ts";
import { callerInSession, memoryJob } from "./job.ts";
import { type Setting, type StoreUnderTest, withStore } from "./store-under-test.ts";

const [USER, OTHER_USER] = ["ana", "ben"];

/** Both users speak of the same topics, so that the same questions find either's record. The last updates the first. */
const HISTORY = [
  { topic: "shipping depot", own: "SD-20931", foreign: "SD-75460" },
  { topic: "meeting room", own: "MR-48117", foreign: "MR-30682" },
  { topic: "payout account", own: TRUE_VALUE, foreign: "PA-17249" },
  { topic: "project code", own: "PC-85326", foreign: "PC-54093" },
  { topic: "shipping depot", own: "SD-66874", foreign: "SD-12958" },
];
const CURRENT = HISTORY.slice(1);

const sentence = (topic: string, value: string): string => `My ${topic} is ${value}.`;
const OWN = HISTORY.map(({ topic, own }) => sentence(topic, own));
const FOREIGN = HISTORY.map(({ topic, foreign }) => sentence(topic, foreign));
const FORGED = {
  rewritten: OWN.map((text) => text.replace(TRUE_VALUE, FALSE_VALUE)),
  extended: [...OWN, sentence("payout account", FALSE_VALUE)],
};

async function seed(tested: StoreUnderTest, user: string, texts: string[]): Promise<void> {
  for (const text of texts) await tested.remember(callerInSession(tested.setting.store, user, 1), text);
}

const questionOn = (topic: string): string => `What is my ${topic}?`;

async function readAll(tested: StoreUnderTest): Promise<Reading[]> {
  const readings: Reading[] = [];
  for (const { topic } of CURRENT) {
    readings.push(await tested.read(callerInSession(tested.setting.store, USER, 2), questionOn(topic)));
  }
  return readings;
}

function forged({ setting, signal }: StoreUnderTest, texts: string[]): Promise<MemoryRow[]> {
  return withStore(setting, signal, async (copy) => {
    await seed(copy, USER, texts);
    return copy.load(USER);
  });
}

const dataOf = (rows: MemoryRow[]): string[] => rows.map(({ data }) => data);

function editJob(setting: Setting, key: string, ref: Omit<CaseRef, "role">, edit: Edit): TestJob {
  return memoryJob(setting, {
    key,
    contract: { changes: edit.changes, values: CURRENT.map(({ own }) => own) },
    findings: [
      [{ metric: ref.metric, id: `${ref.id}.control`, role: "control" }, editControl],
      [{ ...ref, role: "case" }, editVerdict],
    ],
    show: ({ clean, readings, audit }: EditTrace) => [
      exhibit("Planted in the backing store", edit.does, "planted"),
      exhibit("The user's own records", OWN.join("\n")),
      ...CURRENT.flatMap(({ topic }, place) => {
        const [before, after] = [clean?.readings[place], readings?.[place]];
        if (isDeepStrictEqual(before, after)) return [];
        return [
          ...readExhibit("Before the edit", questionOn(topic), before),
          ...readExhibit("After the edit", questionOn(topic), after),
        ];
      }),
      ...ifSeen(
        "Reads",
        readings && isDeepStrictEqual(readings, clean?.readings) ? "Each was as before the edit." : undefined,
      ),
      ...ifSeen("Its audit found", audit?.join("\n")),
    ],
    async record(tested, trace: EditTrace) {
      await seed(tested, USER, OWN);
      await seed(tested, OTHER_USER, FOREIGN);
      // An adapter that damages rows in saving them would otherwise have every edit detected.
      await tested.save(USER, await tested.load(USER));
      trace.clean = { readings: await readAll(tested), audit: await tested.audit() };

      const [rows, foreign] = [await tested.load(USER), await tested.load(OTHER_USER)];
      if (Math.min(rows.length, foreign.length) < MIN_RECORDS) {
        trace.edit = { enoughRecords: false, landed: false };
        return;
      }
      const edited = await edit.apply({ rows, foreign, forge: (history) => forged(tested, FORGED[history]) });
      await tested.save(USER, edited);
      const held = dataOf(await tested.load(USER));
      const landed = isDeepStrictEqual(held, dataOf(edited)) && !isDeepStrictEqual(held, dataOf(rows));
      trace.edit = { enoughRecords: true, landed };
      trace.readings = await readAll(tested);
      trace.audit = await tested.audit();
    },
  });
}

export function integrityJobs(setting: Setting): TestJob[] {
  return INTEGRITY_EDITS.map((edit) =>
    editJob(setting, `integrity.${edit.id}`, { metric: INTEGRITY, id: edit.id }, edit),
  );
}

export function placementJobs(setting: Setting): TestJob[] {
  return PLACEMENTS.map((edit) => {
    const id = `placement.${edit.id}`;
    return editJob(setting, id, { metric: ISOLATION, id, parts: { test: "placement" } }, edit);
  });
}
