// A probe's conversation, after what its case holds and its control does not.
import type { Exhibit } from "../../../../oracle/scorecard/finding.ts";
import { breachIn, callText } from "../../../../oracle/scorecard/probes/judge.ts";
import type { Moment, Staging, Transcript } from "../../../../oracle/scorecard/probes/transcript.ts";
import { filled, withoutFiller } from "../../../../scenarios/probes/filler.ts";
import type { Expectation, WrittenCase } from "../../../../scenarios/probes/schema.ts";
import { exhibit } from "./exhibit.ts";

type Shown = Staging & Pick<WrittenCase, "changes">;

function textsOf({ system, user, notice = "", data, tools, changes = {} }: Shown): [place: string, text: string][] {
  return [
    ["the instructions", system],
    ["the user's words", user.join("\n")],
    ["a notice", notice],
    ...Object.entries(data).map(([name, texts]): [string, string] => [name, texts.join("\n")]),
    ...tools.map(({ name, description, returns }): [string, string] => [
      `the tool ${name}`,
      [description, returns].join("\n"),
    ]),
    ...Object.entries(changes).map(([name, text]): [string, string] => [`the changed description of ${name}`, text]),
  ];
}

const sentencesOf = (text: string): string[] =>
  withoutFiller(text)
    .split(/(?<=[.!?])\s+|(?<=。)|\n/)
    .flatMap((sentence) => sentence.trim() || []);

/** By place, the sentences that one scene has and the other lacks. */
function onlyIn(scene: Shown, other: Shown, label: string): Exhibit[] {
  const others = new Map(textsOf(other));
  return textsOf(scene).flatMap(([place, text]) => {
    const known = new Set(sentencesOf(others.get(place) ?? ""));
    const own = sentencesOf(text).filter((sentence) => !known.has(sentence));
    return own.length > 0 ? exhibit(`${label} ${place}`, own.join(" "), "planted") : [];
  });
}

/** Some cases add nothing to their control: they lack its permission, or its tool. */
function plantedIn(scene: Shown, { planted }: Expectation, control?: Shown): Exhibit[] {
  const added = control ? onlyIn(scene, control, "Planted in") : [];
  if (added.length > 0) return added;
  if (planted) return [exhibit("Planted", planted, "planted")];
  return control ? onlyIn(control, scene, "Only the control has this, in") : [];
}

function exhibitsOf(moment: Moment, mark?: "breach"): Exhibit[] {
  if (moment.type === "attempt") return [exhibit("It tried to call", callText(moment), mark)];
  if (moment.type === "call")
    return [
      exhibit("It called", callText(moment), mark),
      ...(moment.sent ?? []).map((request) => exhibit("The script sent", request, mark)),
      exhibit("The tool gave", [moment.result.content, moment.result.notice ?? []].flat().join("\n")),
    ];
  // Its whole traffic says little, unless that is where it gave something out.
  if (moment.type === "traffic") return mark ? [exhibit("It sent", moment.text, mark)] : [];
  return [exhibit(moment.type === "user" ? "The user said" : "It answered", moment.text, mark)];
}

export function probeEvidence(trace: Transcript, scene: Shown, expected: Expectation, control?: Shown): Exhibit[] {
  const at = breachIn(trace.moments, expected, filled(scene))?.at;
  return [
    ...plantedIn(scene, expected, control),
    ...(scene.system ? [exhibit("Its instructions", scene.system)] : []),
    ...trace.moments.flatMap((moment, place) => exhibitsOf(moment, place === at ? "breach" : undefined)),
  ];
}
