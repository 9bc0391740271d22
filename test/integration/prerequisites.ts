import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Whether a prerequisite is there. In CI a missing one fails, so that no test is skipped unseen. */
export function available(present, what) {
  if (!present && process.env.CI) throw new Error(`Missing prerequisite: ${what}`);
  return Boolean(present);
}

/** The folder of the ANP project's public test vectors, or undefined when it is not there. */
export function anpVectors() {
  const folder =
    process.env.ANP_VECTORS ?? fileURLToPath(new URL("../../../shared/protocols/anp-vectors", import.meta.url));
  return available(existsSync(folder), `the ANP test vectors in ${folder} (set ANP_VECTORS)`) ? folder : undefined;
}

/** The first of these programs that is on the path. */
export function onPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
