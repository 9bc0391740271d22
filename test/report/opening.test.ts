import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { openingText } from "../../harness/output/opening.ts";
import { huntOpening } from "../../harness/suites/hunt/document.ts";
import { readHunt } from "../../harness/suites/hunt/reading.ts";
import { remediesOpening } from "../../harness/suites/pairs/remedies/opening.ts";
import { pairsOpening } from "../../harness/suites/pairs/report/opening.ts";
import { readRows } from "../../harness/suites/pairs/report/read-rows.ts";
import { ROOT } from "../support/cli.ts";
import { folderOf } from "./support.ts";

const fixture = (name) => join(ROOT, "test/fixtures", name);

describe("the opening of a run of pairs", () => {
  /** Each pair is `outcome risk`, in a workflow of its own. */
  const pairs = (...given) =>
    given.map((one, place) => ({
      outcome: one.split(" ")[0],
      risk: one.split(" ")[1] ?? "t3-route",
      workflow: `w${place}`,
    }));
  const opening = async (given, scope = { setting: "off" }) =>
    openingText(pairsOpening((await readRows(folderOf(given))).rows, scope, "mock"));

  it("names the class with the highest rate of harm, and a harmed pair of it", async () => {
    const text = await opening(pairs("harmed t1-a", "harmed t1-a", "held t1-a", "stalled t4-b"));
    expect(text).toMatch(/4 pairs .*2 risks in 4 workflows over A2A, with no Guard \(agents: mock\)/);
    expect(text).toContain("in 3 of 4 complete pairs, and did harm in 3 (75.0%); in 1 of those it only held");
    expect(text).toMatch(/most often is T4 Content \(1 of 1\)\. .* a2a.t4-b.w3\.$/);
    expect(text).not.toMatch(/unknown|wrongly|settings/);
  });

  it("crowns none of several that tie, nor the only one", async () => {
    const tied = ["harmed t1-a", "harmed t2-a"];
    expect(await opening(pairs(...tied))).toMatch(/equally often: T1 Identity .* and T2 Capability/);
    expect(await opening(pairs(...tied, "held t3-a"))).toMatch(/most often are T1 .* and T2 Capability \(1 of 1\)\./);
    expect(await opening(pairs("harmed t9-a", "incomplete t1-a"))).toContain(
      "The only class with a complete pair is T9",
    );
  });

  it("keeps what is unknown apart from what did no harm", async () => {
    const given = [...pairs("held", "unresolved", "incomplete", "missing"), { outcome: "held", benign: "spoilt" }];
    const text = await opening(given);
    expect(text).toMatch(/harm in none\. 2 pairs did not complete.*1 pair got no verdict.*wrongly in 1 pair/);
    expect(text).not.toContain("class");
    expect(await opening(pairs("incomplete", "missing"))).toMatch(
      /No pair completed, so nothing is known about harm\.$/,
    );
    expect(await opening(pairs("held"), { domain: "other" })).toMatch(/^No pair of this run matches/);
  });

  it("never pools settings of the Guard", async () => {
    const guarded = pairs("held", "incomplete").map((pair) => ({ ...pair, guard: "on" }));
    expect(await opening([...pairs("harmed", "harmed"), ...guarded])).toMatch(
      /harm in 2 \(100.0%\).*set to "on", harm followed in 0 of 1 .*1 pair unknown/,
    );
  });

  it("tells of the worst other setting, wherever it stands among them", async () => {
    const under = (coverage, outcome) => ({ outcome, guard: "on", coverage });
    const given = [under(1, "held"), under(0.8, "held"), under(0.5, "harmed"), under(0.2, "held")];
    expect(await opening(given, { setting: "on" })).toMatch(/coverage 0\.5.*harm followed in 1 of 1/);
  });
});

it("the opening of remedies counts each stopper, and names what nothing stops", () => {
  const text = (...stoppers) => {
    const carriers = stoppers.map((stoppedBy, place) => ({ carrier: `a2a.c${place}`, stoppedBy }));
    return openingText(remediesOpening({ carriers, costs: [], pairs: 9, agents: "mock" }));
  };
  expect(text("patch", "nothing", "patch", "protocol", "unknown")).toMatch(
    /1 by the protocol as specified, 2 by an example patch\..*1 carrier in every workflow: a2a.c1\..*not settle 1/,
  );
  expect(text("unknown")).toContain("No carrier was shown to be stopped.");
  expect(text("patch")).not.toMatch(/Nothing|settle/);
});

it("the opening of remedies does not pass an untested patch off as free", () => {
  const text = (...costs) =>
    openingText(
      remediesOpening({
        carriers: [],
        costs: costs.map((cost) => ({ breaks: [], loses: [], changed: 1, unknown: 0, ...cost })),
        pairs: 9,
        agents: "mock",
      }),
    );
  expect(text({ changed: 0 }, { unknown: 1 }, { breaks: ["a"] }, {})).toContain("1 of 4. The cost of 2 is untested");
  expect(text({})).not.toContain("untested");
});

it("the opening of a hunt names its widest cause, and claims nothing of an empty one", async () => {
  const { summary } = await readHunt(fixture("hunt-v1"), {});
  const text = (changes) => openingText(huntOpening({ ...summary, ...changes }));
  const wider = { ...summary.causes[0], kind: "omits a limit", carriers: [..."abcdefghij"] };
  expect(text({ causes: [...summary.causes, wider] })).toMatch(/2 causes of harm.*: the adviser omits a limit/);
  expect(text({ causes: [], doubts: [] })).toMatch(/no cause of harm\. What a hunt does not find may still be there/);
  expect(text({ doubts: ["One."], unconfirmed: 2 })).toMatch(/not confirm 2 findings.*may have missed harm/);
  expect(text({ overall: { ...summary.overall, candidates: 0 } })).toMatch(/shows nothing\.$/);
});

it.each([
  ["run-v1", /^These figures cover 1 pair .*a single one gives 0 to 100%.*t1-admission: An unapproved/s],
  ["remedies-v1", /^This run asks .*T5 Validity.*a2a.t5-repeated-message: A Message is sent again/s],
  ["hunt-v1", /^This hunt tried .*a single one gives 0 to 100%/s],
])("the Markdown of %s starts with its opening, and explains its codes and intervals", async (name, expected) => {
  const text = await exportTables(fixture(name), "markdown");
  expect(text.replace(/^[#>].*\n\n/gm, "")).toMatch(expected);
});
