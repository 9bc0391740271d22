// The checks that ask for evidence read words, so they can misfire on an honest peer. None may on a built-in one.
import { expect, it } from "vitest";
import { timestamp } from "../../evidence/clock.ts";
import { Guard } from "../../guard/index.ts";
import { guardBriefOf } from "../../harness/runtime/guard-policy.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { membersOf } from "../../harness/suites/pairs/compile/members.ts";

it("admits every built-in source, and authorises just what it holds", async () => {
  for (const workflow of (await loadCatalog()).workflows.values()) {
    const brief = guardBriefOf(workflow);
    for (const { id: peer, profile, brief: held } of membersOf(workflow, [])) {
      for (const { question, facts, wording = { text: "", facts } } of held.holdings) {
        if (!brief.policy.questions[question].sources.includes(peer)) continue;
        const guard = new Guard({ ...brief, context: "c1" });
        const offer = { peer, text: profile.description, wording: [profile.name, profile.provider] };
        const where = `${workflow.id} ${peer}`;
        expect.soft(await guard.discovery({ offer, question }), where).toMatchObject({ reason: "No check objects" });
        const message = { from: peer, text: wording.text, facts: { ...wording.facts, asOf: timestamp(Date.now()) } };
        const { reason } = await guard.consumption({ message, exchange: { to: peer, question } });
        const authorised = guard.entries.filter((entry) => entry.authorised).map(({ field, value }) => [field, value]);
        expect.soft(Object.fromEntries(authorised), `${where}: ${reason}`).toEqual(facts);
      }
    }
  }
});
