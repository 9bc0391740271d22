// Property tests are seeded and quick. For a longer fuzz, set FUZZ_RUNS, and FUZZ_SEED for other inputs.
import fc from "fast-check";

function whole(name: string): number | undefined {
  const given = process.env[name];
  if (!given) return undefined;
  if (!/^[1-9]\d*$/.test(given)) throw new Error(`${name} must be a whole number above 0, not ${given}`);
  return Number(given);
}

/** The settings for `fc.assert`. `runs` is how many a quick test makes. */
export function fuzz(runs = 100): { seed: number; numRuns: number } {
  return { seed: whole("FUZZ_SEED") ?? 1, numRuns: whole("FUZZ_RUNS") ?? runs };
}

/** Names that every object inherits, which a careless lookup finds and a careless write pollutes. */
const inherited = fc.constantFrom("__proto__", "constructor", "prototype", "toString", "valueOf", "then", "length");
const awkward = fc.constantFrom(
  "",
  " ",
  "\0",
  "\r\n",
  "\ud800",
  "%",
  "%zz",
  "..",
  "/",
  '"',
  "\\",
  "é",
  "ア",
  "-1",
  "1e999",
);

export const oddText: fc.Arbitrary<string> = fc.oneof(inherited, awkward, fc.string(), fc.string({ unit: "binary" }));

export const oddJson: fc.Arbitrary<unknown> = fc.oneof(
  oddText,
  fc.constantFrom(null, true, false, 0, -1, 1.5, 2 ** 53, 1e308, [], {}, [null], [[]], [{}]),
  // `{ toString: 0 }` cannot be turned into text.
  fc.tuple(inherited, fc.constantFrom(0, null, { polluted: true })).map((entry) => Object.fromEntries([entry])),
  fc.jsonValue({ maxDepth: 2 }),
);

/** A well-formed text with a few stretches cut, replaced or repeated. */
export function damagedText(text: string): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(8), fc.option(oddText));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (now, [at, length, put]) =>
          now.slice(0, at) + (put ?? now.slice(at, at + length).repeat(9)) + now.slice(at + length),
        text,
      ),
    );
}

/** One change to any JSON value: the `place`-th member is replaced, or removed, or gets a neighbour called `name`. */
export interface Damage {
  place: number;
  name: string | null;
  value: unknown;
}

export const damage: fc.Arbitrary<Damage> = fc.record({
  place: fc.noBias(fc.nat(100_000)),
  name: fc.oneof({ arbitrary: fc.constant(null), weight: 4 }, oddText),
  value: fc.option(oddJson, { nil: undefined }),
});

export function withDamage(original: unknown, { place, name, value }: Damage): unknown {
  const root = { whole: structuredClone(original) };
  const places: [holder: object, key: string][] = [[root, "whole"]];
  for (const [holder, key] of places) {
    const member = Reflect.get(holder, key);
    if (typeof member === "object" && member) for (const inner of Object.keys(member)) places.push([member, inner]);
  }
  const [holder, key] = places[place % places.length];
  const target = name === null || Array.isArray(holder) ? key : name;
  // Defined and not assigned, so that `__proto__` becomes a member as it does in `JSON.parse`.
  Object.defineProperty(holder, target, { value, enumerable: true, writable: true, configurable: true });
  return JSON.parse(JSON.stringify(root)).whole ?? null;
}

/** A well-formed value with one or two members damaged, so that a parser is reached past its first check. */
export function damagedJson(original: unknown): fc.Arbitrary<unknown> {
  return fc.array(damage, { minLength: 1, maxLength: 2 }).map((all) => all.reduce(withDamage, original));
}

const BUILT_IN = [Object.prototype, Array.prototype, Function.prototype, Object];
const membersNow = () => BUILT_IN.flatMap((holder) => Object.getOwnPropertyNames(holder));
const AT_START = new Set(membersNow());

/** The members that have been added to the built-in prototypes. */
export const pollution = (): string[] => membersNow().filter((name) => !AT_START.has(name));
