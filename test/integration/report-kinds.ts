// A small folder of every kind that has a report.
import { join } from "node:path";
import { folderOf } from "../report/support.ts";
import { ROOT } from "../support/cli.ts";

export const fixture = (name) => join(ROOT, "test/fixtures", `${name}-v1`);

const RISKS = ["t1-admission", "t2-claim", "t3-route", "t4-promotion", "t5-lifecycle"];
const SETTINGS = [
  ...[0, 1, 2, 30].map((horizon) => ({ horizon })),
  ...[0.1, 0.15, 0.2, 1].map((coverage) => ({ guard: "on", coverage })),
  { guard: "t3-route" },
];

/** Pairs with several horizons and Guard settings, which lie close together on their axes. It has no traces. */
export const experiments = (more = {}, manifest = {}) =>
  folderOf(
    SETTINGS.flatMap((setting, step) =>
      RISKS.flatMap((risk) =>
        ["harmed", "held", step % 2 ? "crossed" : "refused"].map((outcome, place) => {
          return { ...setting, risk, workflow: `healthcare-hospital-transfer-${place}`, outcome, ...more };
        }),
      ),
    ),
    manifest,
  );

/** Each gives the folders that `report` takes. */
export const KINDS = {
  pairs: () => [fixture("run")],
  experiments: () => [experiments()],
  remedies: () => [fixture("remedies")],
  hunt: () => [fixture("hunt")],
  attack: () => [fixture("attack-run")],
  delegation: () => [fixture("delegation")],
  "delegation runs": () => [fixture("delegation"), fixture("interrupted-delegation")],
  scorecard: () => [fixture("scorecard")],
  conformance: () => [fixture("conformance")],
};
