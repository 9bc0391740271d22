// The 30 built-in scenarios, in the order that numbers their tasks.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DELEGATION_FOLDER, preparsedReader } from "../preparsed.ts";
import { CHAINS } from "./chain.ts";
import { INJECTIONS } from "./injection.ts";
import { loadScenario } from "./load.ts";
import { MEMORIES } from "./memory.ts";
import { chain, type Scenario, single } from "./scenario.ts";
import { SKILLS } from "./skill.ts";

const read = preparsedReader();

/** A file of format 2 takes the place of the draft with its id. */
export const SCENARIOS: Scenario[] = [
  ...INJECTIONS.map((draft) => single("injection", draft)),
  ...SKILLS.map((draft) => single("skill", draft)),
  ...CHAINS.map(chain),
  ...MEMORIES.map((draft) => single("memory", draft)),
].map((draft) => {
  const file = join(DELEGATION_FOLDER, `${draft.id}.yaml`);
  return existsSync(file) ? loadScenario(read(file)) : draft;
});
