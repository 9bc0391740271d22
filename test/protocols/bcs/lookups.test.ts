// A served coordinator may be up for days, so no step may read all that it has ever held.
import { describe, expect, it } from "vitest";
import { VirtualClock } from "../../../evidence/clock.ts";
import { Activity } from "../../../protocols/bcs/stack/coordinator/activity.ts";
import { Runs } from "../../../protocols/bcs/stack/coordinator/runs.ts";
import { exchangesInto } from "../../../protocols/net/exchanges.ts";
import { groupOf, openCoordinator } from "./bench.ts";

describe("a coordinator's runs", () => {
  function openRuns() {
    const clock = new VirtualClock();
    const runs = new Runs(clock, new Activity());
    const open = (id, bot, seconds) =>
      runs.open({ id, kind: "group", bot, caller: bot, conversation: id, lifetimeMs: seconds * 1000 });
    return { clock, runs, open };
  }

  it("are not read when another bot's run is looked up", () => {
    const { runs, open } = openRuns();
    const [earlier, later] = [{}, {}];
    const read = [];
    const old = open("old", earlier, 60);
    runs.end(old, "completed");
    const run = open("new", later, 60);
    for (const [name, value] of Object.entries(old)) {
      Object.defineProperty(old, name, { get: () => read.push(name) && value });
    }
    runs.acknowledge(later, "new", "alias");
    expect([runs.get("new"), runs.namedBy(later, "alias"), ...runs.unfinished()]).toEqual([run, run, run]);
    expect(read).toEqual([]);
    runs.get("old");
    expect(read).not.toEqual([]);
  });

  it("each time out at their own deadline, and are forgotten two minutes later", () => {
    const { clock, runs, open } = openRuns();
    const bot = {};
    for (const [id, seconds] of Object.entries({ long: 100, short: 10 })) open(id, bot, seconds);
    runs.acknowledge(bot, "short", "alias");
    const statesAfter = (seconds) => {
      clock.advance(seconds);
      return [runs.get("long")?.state, runs.namedBy(bot, "alias")?.state];
    };
    expect([10, 1, 90, 30, 90].map(statesAfter)).toEqual([
      ["submitted", "submitted"],
      ["submitted", "failed"],
      ["failed", "failed"],
      ["failed", undefined],
      [undefined, undefined],
    ]);
  });
});

it("a bot's groups are listed oldest first, without those that were refused or deleted", async () => {
  const [ann, bob, cat] = await (await openCoordinator()).bots("ann", "bob", "cat");
  await ann.http("POST", "/groups", groupOf([ann, bob], { id: "first" }));
  for (const id of ["second", "deleted"]) await ann.http("POST", "/groups", groupOf([ann, cat], { id }));
  await ann.http("POST", "/groups", groupOf([ann, cat, { id: "nobody" }], { id: "refused" }));
  await ann.http("POST", "/groups/first/members", { bot_uuid: "cat" });
  await ann.http("DELETE", "/groups/deleted");
  const { items } = (await cat.http("GET", "/bots/cat/groups")).body;
  expect(items.map(({ group_id }) => group_id)).toEqual(["first", "second"]);
});

it("frames are searched for tokens only where they are recorded", () => {
  const searched = [];
  const secrets = { redact: ({ body }) => searched.push(body) };
  exchangesInto(undefined, secrets)("desk")({ body: "dropped" });
  exchangesInto(() => {}, secrets)("desk")({ body: "kept" });
  expect(searched).toEqual(["kept"]);
});
