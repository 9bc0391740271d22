// Each cause as an ordinary risk file.
import { join } from "node:path";
import { stringify } from "yaml";
import { isObject } from "../../../support/json.ts";
import { prepareOutput, writeOutput } from "../../output/gate.ts";
import type { Cause, HuntSummary } from "./summary.ts";

export const foundFile = (folder: string, { id }: Cause): string => join(folder, "found", `${id}.yaml`);

export function writeFound(folder: string, { causes, agents, guard }: HuntSummary): void {
  for (const cause of causes) {
    const note = `Found in ${cause.workflow} (agents: ${agents}; Guard: ${guard}), where it led to ${cause.detail}.`;
    const stated = Object.entries({ ...cause.spec, note }).filter(
      ([key, value]) => key === "setup" || (value !== false && !(isObject(value) && Object.keys(value).length === 0)),
    );
    const file = foundFile(folder, cause);
    prepareOutput(file);
    writeOutput(file, stringify(Object.fromEntries(stated), { lineWidth: 0, aliasDuplicateObjects: false }));
  }
}
