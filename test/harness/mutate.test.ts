import { describe, expect, it } from "vitest";
import { instrument } from "../../scripts/mutate/instrument.ts";
import { watch } from "../../scripts/mutate/watch.ts";

/** What a function's body returns with no mutant, and then with each. */
function resultsOf(body, input) {
  const { code, mutants } = instrument("f.ts", `function f(x) { ${body} }`);
  const run = (active) => new Function("globalThis", `${code}; return f;`)({ isMutant: (id) => id === active })(input);
  return [undefined, ...mutants.map(({ id }) => id)].map(run);
}

describe("the mutation script", () => {
  it.each([
    ["return x < 2;", 2, [false, true, false, true, true, true]],
    ["return x.a - x.b * x.b;", { a: 10, b: 2 }, [6, 14, 9]],
    ["return !x;", 0, [true, 0]],
    ["return x.some(Boolean);", [0, 1], [true, false]],
    ["const all = []; all.push(x); return all;", 7, [[7], []]],
    ["return x?.filter(Boolean).length;", [0, 1], [1, 2]],
    ["return x?.filter(Boolean).length;", undefined, [undefined, undefined]],
  ])("keeps %s as it is, and changes one thing for each mutant", (body, input, results) => {
    expect(resultsOf(body, input)).toEqual(results);
  });

  it("leaves imports and types alone", () => {
    const source = 'import { a } from "b";\ntype Level = 1 | true;\nexport const c: Level = a;';
    expect(instrument("f.ts", source)).toEqual({ code: source, mutants: [] });
  });

  it("tells a pass, a failure and an endless loop apart", async () => {
    const usual = await watch(async () => globalThis.isMutant("m"));
    const endingOf = async (work) => (await watch(work, { mutant: "m", usual })).ending;
    expect([...usual.reached]).toEqual(["m"]);
    expect(await endingOf(async () => expect(globalThis.isMutant("other")).toBe(false))).toBe("passed");
    expect(await endingOf(async () => expect(globalThis.isMutant("m")).toBe(false))).toBe("failed");
    expect(
      await endingOf(async () => {
        while (globalThis.isMutant("m"));
      }),
    ).toBe("hung");
  });
});
