import { describe, expect, it } from "vitest";
import { check, idsOf, idsWith, notPassed, serve } from "./bench.ts";
import { startBot } from "./sample-bot.ts";

const FAULTS = {
  "bcs.bot.connect": ["beats first", /method/],
  "bcs.bot.send-ack": ["no run id", /run_id/],
  "bcs.bot.run-ends": ["renames its run", /"other"/],
  "bcs.bot.one-ending": ["ends twice", /After its end/],
  "bcs.bot.events": ["fractional time", /timestamp/],
  "bcs.bot.frames": ["logs to the socket", /thinking/],
  "bcs.bot.sessions": ["drops the session", /bcs_group_id/],
  "bcs.bot.task": ["no nulls", /refused/],
  "bcs.bot.inject-ack": ["no inject", /refused/],
  "bcs.bot.inject-silent": ["answers inject", /answered/],
  "bcs.bot.unknown-fields": ["strict", /refused/],
  "bcs.bot.unknown-method": ["accepts any method", /ok should be false/],
  "bcs.bot.history": ["no history", /messages/],
  "bcs.bot.heartbeat": ["odd status", /status/],
  "bcs.bot.reconnect": ["forgets", /without its token/],
};

async function checked(fault, options = {}) {
  let stop;
  const launch = async ({ BCN_WS_URL }) => {
    stop = startBot(BCN_WS_URL, fault);
  };
  return check("bot", { launch, ...options }).finally(() => stop?.());
}

describe.concurrent("the bot checker", () => {
  it("passes a correct bot, and keeps its token out of the evidence", async () => {
    const results = await checked();
    expect(notPassed(results)).toEqual([]);
    expect(results.filter(({ frames }) => frames.length === 0)).toEqual([]);
    expect(JSON.stringify(results)).not.toMatch(/token-[0-9a-f]{12}/);
  });

  it("has a broken bot for every check", () => {
    expect(Object.keys(FAULTS)).toEqual(idsOf("bot"));
  });

  it.for(Object.entries(FAULTS))("fails %s", async ([id, [fault, detail]]) => {
    const [result] = await checked(fault, { only: [id] });
    expect(result).toMatchObject({ status: "fail", detail: expect.stringMatching(detail) });
  });

  it("fails a run that never ends, and skips a heartbeat that it could not wait for", async () => {
    const [[run], [beat]] = await Promise.all([
      checked("never ends", { only: ["bcs.bot.run-ends"], timeout: 400 }),
      checked("no heartbeat", { only: ["bcs.bot.heartbeat"], timeout: 400 }),
    ]);
    expect([run.status, beat.status]).toEqual(["fail", "skip"]);
  });

  it("passes nothing that a bot's refusal could explain", async () => {
    const results = await checked("refuses everything");
    expect(idsWith(results, "pass")).toEqual(["bcs.bot.connect", "bcs.bot.heartbeat", "bcs.bot.reconnect"]);
  });

  it("assesses nothing when no bot comes, or one that speaks version 3", async () => {
    expect(idsWith(await check("bot", { timeout: 20 }), "error")).toEqual(idsOf("bot"));
    expect((await checked("version 3"))[0]).toMatchObject({
      status: "error",
      detail: expect.stringMatching(/version 3/),
    });
  });

  it("listens where the target says, and says so", async () => {
    const taken = await serve(() => {});
    await expect(checked(undefined, { target: taken.origin })).rejects.toThrow(/cannot listen there/);
    taken.close();
    const lines = [];
    const only = ["bcs.bot.connect"];
    expect(
      notPassed(await checked(undefined, { target: taken.origin, only, announce: (line) => lines.push(line) })),
    ).toEqual([]);
    expect(lines).toEqual([expect.stringContaining(`${taken.origin}/`)]);
    await expect(checked(undefined, { target: "bot" })).rejects.toThrow(/where to listen/);
  });
});
