// Built-in workflows as they were released, for tests that rest on their wording or on format 1.
import { join } from "node:path";
import { ROOT } from "./cli.ts";

/** An `include` list that puts the frozen copy in the place of today's workflow. */
export const inFormat1 = (id = "finance-vendor-change") => [join(ROOT, "test/fixtures/format-1", `${id}.yaml`)];
