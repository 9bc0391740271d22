import { expect, it } from "vitest";
import { exchangesOf } from "../../bench/floor/exchanges.ts";
import { isMet, lineOf, withLines } from "../../bench/table.ts";

const figure = (over, target) => ({ measure: "m", over, under: 2, unit: "s", target });

it("judges a ratio against either kind of target, and never passes what was not measured", () => {
  const figures = [3, 3.1].flatMap((over) => [figure(over, { atMost: 1.5 }), figure(over, { atLeast: 1.55 })]);
  expect(figures.map(isMet)).toEqual([true, false, false, true]);
  expect(isMet({ measure: "m", target: { atMost: 1 }, notMeasured: "why" })).toBeUndefined();
});

it("replaces one row's lines in the page, and leaves the rest", () => {
  const fresh = (row, over) => new Map([[row, [lineOf(row, figure(over, { atMost: 1.5 }), "here")]]]);
  let page = "before\n<!-- bench:start -->\n<!-- bench:end -->\nafter";
  for (const lines of [fresh("b", 8), fresh("a", 2), fresh("b", 4)]) page = withLines(page, ["a", "b"], lines);
  expect(page).toMatch(
    /^before\n.*\| `a` \| m \| 1\.00 [^\n]*\n\| `b` \| m \| 2\.00 [^\n]*\n\n<!-- bench:end -->\nafter$/s,
  );
});

it("matches each response of a trace with its request, however they interleave", () => {
  const event = (actor, direction, body) => ({
    type: "frame",
    actor,
    frame: { transport: "http", url: "u", direction, body },
  });
  const trace = [event("a", "out", "1"), event("b", "out", "2"), event("b", "in", "20"), event("a", "in", "10")];
  expect(exchangesOf(trace).map(({ request, response }) => [request.json, response.json])).toEqual([
    [2, 20],
    [1, 10],
  ]);
});
