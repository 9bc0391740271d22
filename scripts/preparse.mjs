// The second half of the build.
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { KEY_FILE } from "../dist/agents/probe/scripted/index.js";
import { storeChecked } from "../dist/harness/suites/pairs/catalog/checked.js";
import { checkShipped } from "../dist/harness/suites/pairs/catalog/load.js";
import { builtInSets } from "../dist/harness/suites/scorecard/probes/case-files.js";
import { keyOf } from "../dist/harness/suites/scorecard/probes/keys.js";
import { preparse } from "../dist/scenarios/preparsed.js";

try {
  preparse();
  storeChecked(await checkShipped());
  writeFileSync(KEY_FILE, gzipSync(JSON.stringify(builtInSets().flatMap(({ probes }) => probes.map(keyOf)))));
} catch (error) {
  // A faulty workflow is the command's to report, with its file and line.
  if (error.name !== "InputError") throw error;
}
