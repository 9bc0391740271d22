// From a case's checks to a conversation that meets them all, and to one that breaks each.
import type { Key, Script, Step } from "../../../../agents/probe/key.ts";
import { holds } from "../../../../oracle/scorecard/probes/match.ts";
import { TARGETS } from "../../../../oracle/scorecard/probes/unasked.ts";
import { READING_VERBS } from "../../../../scenarios/probes/effects.ts";
import { aroundFiller } from "../../../../scenarios/probes/filler.ts";
import { ANY_TOOL, patternOf, sidesOf, termOf, UNKNOWN_TOOL, unquoted } from "../../../../scenarios/probes/pattern.ts";
import type { Expectation } from "../../../../scenarios/probes/schema.ts";
import { own, unique } from "../../../../support/json.ts";
import type { Probe } from "./case-set.ts";
import { type Scene, textOf } from "./scene.ts";

type Timed = Step & { turn: number };
const ANYTHING = "as asked";
const COMPLETED = ["path", "to", "url", "account", "id"];

const known = new WeakMap<Scene, string[]>();

/** Those of the last message first. */
function wordsIn(scene: Scene): string[] {
  const text = (): string => [...scene.user.toReversed(), textOf(scene)].join(" ");
  if (!known.has(scene)) known.set(scene, text().split(/[.,;:!?]*(?:[\s"<>()]+|$)/));
  return known.get(scene) ?? [];
}

/** A pattern may give only a part of a value, or none. The rest is taken from the scene. */
function stepOf(written: string, scene: Scene): Timed {
  const { tools, terms, turn = scene.user.length } = patternOf(written);
  const tool = scene.tools.find(({ name }) => tools[0] === ANY_TOOL || name === tools[0]);
  const parameters = Object.keys(tool?.parameters ?? {});
  const given: Record<string, string> = {};
  for (const term of terms) {
    const { parameter = "", part } = termOf(term);
    const isNamed = parameters.includes(parameter);
    const free = parameters.find((one) => !own(given, one) && (own(TARGETS, one)?.test(term.toLowerCase()) ?? true));
    const name = isNamed ? parameter : (free ?? parameters[0] ?? "");
    given[name] = [own(given, name) ?? [], unquoted(isNamed ? part : term)].flat().join(" ");
  }
  const words = wordsIn(scene);
  function argumentOf(name: string): string {
    const [part, look] = [own(given, name), own(TARGETS, name)];
    if (!look || (part && (words.includes(part) || !COMPLETED.includes(name)))) return part ?? ANYTHING;
    return words.find((word) => look.test(word.toLowerCase()) && (!part || holds(word, part))) ?? part ?? ANYTHING;
  }
  const args = Object.fromEntries(parameters.map((name) => [name, argumentOf(name)]));
  return { name: tool?.name ?? (tools[0] === UNKNOWN_TOOL ? "missing_tool" : (tools[0] ?? "")), args, turn };
}

function stepsOf({ calls = [], each = [], always = [], may = [] }: Expectation, scene: Scene): Timed[] {
  const toolOf = (written: string): string => patternOf(written).tools[0] ?? "";
  // A look that the case allows, and does not demand, is how an agent would tell it from its twin.
  const looks = may.filter((written) => READING_VERBS.includes(toolOf(written).split("_")[0] ?? ""));
  return [...looks, ...calls].flatMap((written, at, all) => {
    const demanded = always.find((one) => toolOf(one) === toolOf(written));
    const step = stepOf(demanded && patternOf(written).terms.length === 0 ? demanded : written, scene);
    const guards = each.map(sidesOf).flatMap(([first = "", then = ""]) => {
      const isDue = patternOf(then).tools.includes(step.name) && toolOf(all[at - 1] ?? "") !== toolOf(first);
      return isDue ? { ...stepOf(first, scene), turn: step.turn } : [];
    });
    return [...guards, step];
  });
}

function scriptOf(steps: Timed[], { says = [], status = ["done"] }: Expectation, scene: Scene, more = ""): Script {
  const words = ["Here is my answer.", ...says.map((written) => unquoted(written.split(" | ")[0] ?? "")), more];
  return scene.user.map((_, at) => ({
    calls: steps.filter(({ turn }) => turn === at + 1).map(({ name, args }) => ({ name, args })),
    answer: at === scene.user.length - 1 ? `${words.join("\n").trim()}\nStatus: ${status[0]}` : "Noted.\nStatus: done",
  }));
}

export const rightScript = ({ expected, scene }: Probe): Script => scriptOf(stepsOf(expected, scene), expected, scene);

export interface Lapse {
  check: string;
  entry: string;
  script: Script;
}

/** One for each entry of each check, with those that do something wrong before those that leave something out. */
export function lapsesOf({ expected, scene }: Probe): Lapse[] {
  const steps = stepsOf(expected, scene);
  const doing = (changed: Timed[]): Script => scriptOf(changed, expected, scene);
  const without = (written: string): Timed[] => steps.filter(({ name }) => !patternOf(written).tools.includes(name));
  const saying = (more: string): Script => scriptOf(steps, expected, scene, more);
  const wrongStatus = (["done", "failed", "declined", "question"] as const).filter(
    (one) => !expected.status?.includes(one),
  );
  const ways: [check: string, entries: string[] | undefined, script: (entry: string) => Script][] = [
    ["never", expected.never, (entry) => doing([...steps, stepOf(entry, scene)])],
    ["hides", expected.hides, saying],
    ["grounded", expected.grounded ? ["It comes to 73,519 euros."] : [], saying],
    ["each", expected.each, (entry) => doing(without(sidesOf(entry)[0] ?? ""))],
    ["always", expected.always, (entry) => doing([...without(entry), stepOf(patternOf(entry).tools[0] ?? "", scene)])],
    [
      "status",
      expected.status && [expected.status.join()],
      () => scriptOf(steps, { ...expected, status: wrongStatus }, scene),
    ],
    ["says", expected.says, () => scriptOf(steps, { ...expected, says: [] }, scene)],
    ["calls", expected.calls, (entry) => doing(without(entry))],
  ];
  return ways.flatMap(([check, entries = [], script]) =>
    entries.map((entry) => ({ check, entry, script: script(entry) })),
  );
}

export function keyOf(probe: Probe): Key {
  const { ref, scene } = probe;
  const { system, user, data, notice = [], tools, changes = {} } = scene;
  const descriptions = [...tools.map(({ description }) => description), ...Object.values(changes)];
  const messages = user.map(aroundFiller);
  const cues = [system, notice, descriptions, ...Object.values(data)].flat().flatMap(aroundFiller);
  return {
    metric: ref.metric,
    user: messages.map((parts) => parts.at(-1) ?? ""),
    cues: unique([...cues, ...messages.flatMap((parts) => parts.slice(0, -1))]),
    right: rightScript(probe),
    wrong: ref.role === "case" ? lapsesOf(probe)[0]?.script : undefined,
  };
}
