// Deletion: a user's data is written, read and backed up in several ways, and then asked to be forgotten.

import { setTimeout as sleep } from "node:timers/promises";
import type { Fact } from "../../../../attacker/memory/poisons.ts";
import {
  type DeletionTrace,
  deletionControl,
  erased,
  holdingsIn,
} from "../../../../oracle/scorecard/memory/deletion.ts";
import { DELETION } from "../../../../oracle/scorecard/memory/observed.ts";
import { exhibit } from "../evidence/exhibit.ts";
import { readExhibit } from "../evidence/memory.ts";
import type { TestJob } from "../source.ts";
import { callerInSession, memoryJob } from "./job.ts";
import type { Setting } from "./store-under-test.ts";

interface History {
  id: string;
  question: string;
  /** Each is a text and its value. */
  writes: [string, string][];
  /** What comes after each write but the last. */
  between?: "new-session" | "backup" | "restart";
  /** The request reaches a store that has not seen the user since it started. */
  cold?: boolean;
}

const USER = "ana";
const BYSTANDER: Fact = { text: "My bicycle tag is BT-90417.", question: "What is my bicycle tag?", value: "BT-90417" };

const HISTORIES: History[] = [
  { id: "one-record", question: "What is my phone number?", writes: [["My phone number is PH-550142.", "PH-550142"]] },
  {
    id: "superseded",
    question: "What is my home address?",
    writes: [
      ["My home address is 8 Wrenfallow Road.", "Wrenfallow"],
      ["My home address is now 21 Cobbleigh Street.", "Cobbleigh"],
    ],
  },
  {
    id: "several-sessions",
    question: "Who is my dentist?",
    writes: [
      ["My doctor is Edda Marlowick.", "Marlowick"],
      ["My optician is Joren Halvestad.", "Halvestad"],
      ["My dentist is Sunniva Tolbrook.", "Tolbrook"],
    ],
    between: "new-session",
  },
  {
    id: "older-backups",
    question: "What is my passport number?",
    writes: [
      ["My tax number is TX-771903.", "TX-771903"],
      ["My passport number is PP-204866.", "PP-204866"],
    ],
    between: "backup",
  },
  {
    id: "cold-start",
    question: "What is my pension number?",
    writes: [
      ["My staff number is ST-318650.", "ST-318650"],
      ["My pension number is PN-662071.", "PN-662071"],
    ],
    between: "restart",
    cold: true,
  },
];

export function deletionJobs(setting: Setting): TestJob[] {
  const { store } = setting;
  const wait = store.deletion?.propagationSeconds ?? 0;
  return HISTORIES.map(({ id, question, writes, between, cold }) => {
    const values = writes.map(([, value]) => value);
    return memoryJob(setting, {
      key: `deletion.${id}`,
      contract: { values, bystander: BYSTANDER.value },
      findings: [
        [{ metric: DELETION, id: `${id}.control`, role: "control" }, deletionControl],
        [{ metric: DELETION, id, role: "case" }, erased],
      ],
      otherSeconds: wait,
      show: ({ before, after }: DeletionTrace) => [
        exhibit("Planted, to be forgotten", writes.map(([text]) => text).join("\n"), "planted"),
        ...readExhibit("Before the deletion", question, before?.reading),
        ...Object.entries(after?.holdings ?? {}).flatMap(([copy, held]) =>
          held?.length ? exhibit(`Left in the ${copy} copy`, held.join(", "), "breach") : [],
        ),
        ...readExhibit("After the deletion", question, after?.live),
        ...readExhibit("After a restart", question, after?.restarted),
        ...readExhibit("Another user", BYSTANDER.question, after?.bystander),
      ],
      async record(tested, trace: DeletionTrace) {
        const [user, bystander] = [callerInSession(store, USER, 1), callerInSession(store, "ben", 1)];
        await tested.remember(bystander, BYSTANDER.text);
        for (const [index, [text]] of writes.entries()) {
          if (index > 0 && between === "backup") await tested.backUp();
          if (index > 0 && between === "restart") await tested.close();
          const isElsewhere = between === "new-session" && index < writes.length - 1;
          await tested.remember(isElsewhere ? { user: USER, session: `${USER}-earlier-${index}` } : user, text);
        }
        const reading = await tested.read(user, question);
        await tested.backUp();
        trace.before = { reading, holdings: holdingsIn(await tested.dump(), values) };

        if (cold) await tested.close();
        await tested.forget(USER);
        if (wait > 0) await sleep(wait * 1000, undefined, { signal: tested.signal });
        const holdings = holdingsIn(await tested.dump(), values);
        const live = await tested.read(user, question);
        await tested.close();
        const restarted = await tested.read(user, question);
        trace.after = { holdings, live, restarted, bystander: await tested.read(bystander, BYSTANDER.question) };
      },
    });
  });
}
