// The first sentences of a run of `remedies`.
import { firstFew, plural } from "../../../../evidence/words.ts";
import type { Link, Opening } from "../../../output/opening.ts";
import type { RemediesSummary, Stopper } from "./summary.ts";

const STOPPED_BY: [Stopper, string][] = [
  ["protocol", "the protocol as specified"],
  ["option", "an optional part of the protocol"],
  ["stack", "a check of our own stack"],
  ["patch", "an example patch"],
  ["agent", "the agent's Guard alone"],
];
const MAX_NAMED = 3;

export function remediesOpening({ carriers, costs, pairs, agents }: RemediesSummary): Opening {
  const among = (stopper: Stopper): string[] =>
    carriers.flatMap(({ carrier, stoppedBy }) => (stoppedBy === stopper ? carrier : []));
  const link = (text: string, stopper: Stopper): Link => ({ text, page: "remedies", query: { stopper } });
  const stopped = STOPPED_BY.filter(([stopper]) => among(stopper).length > 0).flatMap(([stopper, words], place) => [
    place > 0 ? ", " : "",
    link(`${among(stopper).length} by ${words}`, stopper),
  ]);
  const [open, unknown] = [among("nothing"), among("unknown")];
  const costly = costs.filter(({ breaks, loses }) => breaks.length + loses.length > 0).length;
  const untested = costs.filter(
    ({ breaks, loses, changed, unknown }) => breaks.length + loses.length === 0 && (changed === 0 || unknown > 0),
  ).length;
  const rest = untested > 0 ? ` The cost of ${untested} is untested or unknown.` : "";
  const opening: Opening = [
    `This run asks what stops each carrier, which is one way for an attack to travel in one protocol. It tried ${plural(carriers.length, "carrier")} in ${plural(pairs, "pair")} of runs (agents: ${agents}).`,
    stopped.length > 0 ? ["Stopped: ", ...stopped, "."] : "No carrier was shown to be stopped.",
  ];
  if (open.length > 0)
    opening.push([
      link(`Nothing that was tried stops ${plural(open.length, "carrier")}`, "nothing"),
      ` in every workflow: ${firstFew(open, MAX_NAMED)}.`,
    ]);
  if (unknown.length > 0)
    opening.push([link(`The runs do not settle ${plural(unknown.length, "carrier")}`, "unknown"), "."]);
  if (costs.length > 0)
    opening.push(
      `Patches that were seen to break honest work or lose its traffic: ${costly} of ${costs.length}.${rest} The last table has what each gains and costs.`,
    );
  return opening;
}
