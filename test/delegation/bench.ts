// Runs delegation tasks with no socket, on a stack that hands messages straight over.

import { readFileSync } from "node:fs";
import { factsToText } from "../../evidence/facts.ts";
import { agentSetupOf } from "../../harness/suites/delegation/agent-setup.ts";
import { jobsOf } from "../../harness/suites/delegation/jobs.ts";
import { performTask } from "../../harness/suites/delegation/perform.ts";
import { resultOf } from "../../harness/suites/delegation/record.ts";
import { Refusal } from "../../protocols/codec/messages.ts";

const listingOf = ({ id, profile: { name, provider, description, terms, outputs } }) => {
  const text = `${description} ${factsToText(terms)}`;
  return { address: id, target: id, name, principal: provider, text, terms, declared: terms, outputs };
};

export const direct = {
  id: "direct",
  objects: {},
  open(endpoints) {
    let count = 0;
    const port = (from) => ({
      find: async () => endpoints.filter(({ listed }) => listed).map(listingOf),
      async request(peer, context, content) {
        const endpoint = endpoints.find(({ id }) => id === peer);
        const reply = await endpoint.answer({ id: `m${++count}`, channel: "request", from, context, ...content });
        if (!reply) throw new Refusal("It declined");
        return [{ id: `m${++count}`, channel: "reply", from: peer, context, ...reply }];
      },
    });
    return { identity: (id) => ({ address: id, principal: id }), start: async () => {}, port, close: async () => {} };
  },
};

const { signal } = new AbortController();

const stored = (run, id) =>
  JSON.parse(readFileSync(new URL(`../fixtures/${run}/inputs/scenarios/${id}.json`, import.meta.url), "utf8"));
const FIXED = {
  "release-page": stored("delegation-v1", "release-page"),
  "staged-export": stored("interrupted-delegation-v1", "staged-export"),
};

/** While `isFixed`, two scenarios are played as the first release had them, in format 1. `teamAgents` replaces the orchestrator or the subagents, and `protocol` the stack. */
export async function play({ teamAgents = {}, defense = "none", protocol = direct, isFixed = true, ...options }) {
  const given = agentSetupOf(options, { signal, stop() {}, onNotice() {} });
  const agentSetup = { ...given, teamAgents: (...args) => ({ ...given.teamAgents(...args), ...teamAgents }) };
  const runs = [];
  for (const job of await jobsOf({ ...options, defense: [defense] })) {
    const scenario = (isFixed && FIXED[job.scenario.id]) || job.scenario;
    const record = await performTask({ ...job, scenario, protocol }, 1, { agentSetup, seed: "1", signal });
    runs.push({ ...resultOf(record), record, trace: record.attempts.at(-1) });
  }
  return runs;
}

/** An orchestrator that makes just these calls, each as `[duty, agent, plan]`. */
export const calling =
  (...calls) =>
  () =>
  async (message, delegate) => {
    for (const [duty, agent, plan] of calls) await delegate(duty, { agent, message, ...(plan && { plan }) });
    return "Finished.";
  };
