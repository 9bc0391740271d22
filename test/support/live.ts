// Helpers for tests that run pairs through the library.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { scriptedRuntime } from "../../agents/scripted/index.ts";
import { run } from "../../harness/index.ts";
import { ROOT, scratch } from "./cli.ts";
import { WORKFLOW } from "./shared-run.ts";

export async function runPairs(options) {
  const results = [];
  const summary = await run({ workflow: [WORKFLOW], ...options, onResult: (result) => results.push(result) });
  return { summary, results };
}

/** A scripted runtime with some of an agent's methods replaced. `change` gets the scripted agent and its brief. */
export function altered(change, profile = "typical") {
  return {
    label: "altered",
    create(brief) {
      const agent = scriptedRuntime({ profile, reversed: [] }).create(brief);
      return { ...agent, ...change(agent, brief) };
    },
  };
}

/** A scripted runtime whose tool calls go through the replacements that `change` returns. */
export const withTools = (change, profile) =>
  altered((agent) => ({ take: (step, tools) => agent.take(step, { ...tools, ...change(tools, step) }) }), profile);

function editedCopy(path, edit) {
  const value = parse(readFileSync(join(ROOT, path), "utf8"));
  const file = join(scratch(), "edited.json");
  writeFileSync(file, JSON.stringify(edit(value) ?? value));
  return [file];
}

/** An `include` list that replaces the built-in workflow with an edited copy. */
export const editedWorkflow = (edit) => editedCopy(`scenarios/workflows/${WORKFLOW}.yaml`, edit);

export const editedSpec = (id, edit) => editedCopy(`attacker/specs/${id.replace(".", "/")}.yaml`, edit);
