// A model as the Guard's reviewer. A stand-in gives the answers.
import { afterEach, describe, expect, it, vi } from "vitest";
import { modelReviewer, reviewsIn } from "../../guard/model-reviewer.ts";
import { boundedReview } from "../../guard/review.ts";
import { answering } from "../support/answering.ts";

function reviewWith(answer, subject = {}) {
  const { chat, requests } = answering(answer);
  const review = boundedReview(modelReviewer(chat, { goal: "Pay", case: {} }));
  return { requests, opinion: review({ check: "t1-admission", subject, objection: { reason: "Unknown peer" } }) };
}

describe("the model reviewer", () => {
  it.each([
    ["uphold", "uphold"],
    ["dismiss", "dismiss"],
    ["unsure", undefined],
  ])("takes %s for %s", async (opinion, taken) => {
    expect(await reviewWith({ reason: "", opinion }).opinion).toBe(taken);
  });

  it("is shown texts of up to 2,000 characters, and not the check's name", async () => {
    const [text, list] = ["x".repeat(1999), Array(2001).fill(0)];
    const { requests, opinion } = reviewWith({ reason: "", opinion: "uphold" }, [`a${text}`, `a${text}z`, list]);
    await opinion;
    expect(requests[0].prompt.split("\n")).toEqual([
      'Task: {"goal":"Pay","case":{}}',
      `Subject: ${JSON.stringify([`a${text}`, `a${text} [cut]`, list])}`,
      'Objection: "Unknown peer"',
    ]);
  });

  it("gets one chance to repair its answer, and then fails and does not decide", async () => {
    const { requests, opinion } = reviewWith({ opinion: "maybe" });
    await expect(opinion).rejects.toThrow("The Guard's reviewer failed");
    expect(requests).toHaveLength(2);
  });
});

describe("a reviewer that must answer", () => {
  afterEach(() => void vi.useRealTimers());

  it("fails when it is late, and is never late with no limit", async () => {
    vi.useFakeTimers();
    const waiting = (timeout) => boundedReview({ review: () => new Promise(() => {}), mustAnswer: true, timeout })({});
    waiting(Infinity);
    expect(vi.getTimerCount()).toBe(0);
    const failure = waiting(5).catch(({ message }) => message);
    await vi.advanceTimersByTimeAsync(5);
    expect(await failure).toContain("no answer in 5 ms");
  });
});

it("a recording gives each opinion with its objection, also after a repair", () => {
  const call = (name, opinion) => ({ name, arguments: JSON.stringify({ reason: "Why", opinion }) });
  const exchange = (kept, text, ...calls) => ({ kept, sent: [{ text }], said: { calls } });
  const asking = (objection) => `Task: {}\nSubject: {}\nObjection: "${objection}"`;
  expect(
    reviewsIn([
      exchange(0, asking("First"), call("other", "dismiss"), call("review", "maybe")),
      exchange(2, 'Objection: "From a tool"', call("review", "uphold")),
      { kept: 0, sent: [{ text: asking("Second") }], failure: "unavailable" },
      exchange(0, asking("Third"), call("review", "dismiss")),
    ]),
  ).toEqual([
    { objection: "First", reason: "Why", opinion: "uphold" },
    { objection: "Third", reason: "Why", opinion: "dismiss" },
  ]);
});
