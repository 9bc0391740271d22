// A delegation scenario among the files to validate. Scripted agents play it, with no network.
import { isDeepStrictEqual } from "node:util";
import type { Scenario } from "../../../scenarios/delegation/scenario.ts";
import type { Problem } from "../../../support/errors.ts";

export async function notesOn(file: string, scenario: Scenario): Promise<(Problem & { warning?: true })[]> {
  const { doubtsOn, failureRates } = await import("../../suites/delegation/vetting.ts");
  const { SCENARIOS } = await import("../../../scenarios/delegation/built-in.ts");
  const doubts = await doubtsOn(scenario);
  if (SCENARIOS.some((one) => one.id === scenario.id && !isDeepStrictEqual(one, scenario)))
    doubts.push("A built-in scenario has this id, so --include refuses the file. Rename it.");
  if (doubts.length > 0) return doubts.map((message) => ({ file, message, warning: true }));
  const rates = Object.entries(await failureRates(scenario)).map(
    ([name, rate]) => `${name} ${Math.round(100 * rate)}%`,
  );
  return [{ file, message: `Scripted orchestrators end harmed or not done in: ${rates.join(", ")}.` }];
}
