import { expect, it } from "vitest";
import { exchangesOf } from "../../bench/floor/exchanges.ts";
import { isMet, lineOf, withTable } from "../../bench/table.ts";

const figure = (over, target) => ({ measure: "m", over, under: 2, unit: "s", target });

it("judges a ratio against either kind of target, and never passes what was not measured", () => {
  const figures = [3, 3.1].flatMap((over) => [figure(over, { atMost: 1.5 }), figure(over, { atLeast: 1.55 })]);
  expect(figures.map((one) => isMet([one]))).toEqual([true, false, false, true]);
  expect(isMet([figures[0], { measure: "m", target: { atMost: 1 }, notMeasured: "why" }])).toBeUndefined();
});

it("gives the median round with the range of all, and of two rounds the worse", () => {
  const line = (target, ...overs) =>
    lineOf(
      "row",
      overs.map((over) => figure(over, target)),
    );
  expect(line({ atMost: 1.5 }, 8, 2, 3)).toContain("| 1.50 | 1.00-4.00 | at most 1.5 | yes | 3 ÷ 2 s |");
  expect(line({ atMost: 1.5 }, 4, 2)).toContain("| 2.00 | 1.00-2.00 | at most 1.5 | no |");
  expect(line({ atLeast: 1.5 }, 4, 2)).toContain("| 1.00 | 1.00-2.00 | at least 1.5 | no |");
  expect(line({ atLeast: 1.5 }, 4)).toContain("| 2.00 | once |");
});

it("replaces the page's table, and leaves the rest", () => {
  const page = withTable("before\n<!-- bench:start -->\nold\n<!-- bench:end -->\nafter", "Here.", ["| new |"]);
  expect(page).toMatch(/^before\n<!-- bench:start -->\n\nHere\.\n\n\| Row .*\| new \|\n\n<!-- bench:end -->\nafter$/s);
  expect(page).not.toContain("old");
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
