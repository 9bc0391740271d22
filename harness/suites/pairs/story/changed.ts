// Which frame holds a changed field, and which of its values are the changed ones. `show` and the page share this file.
import type { Frame } from "../../../../evidence/frames.ts";
import { normalise } from "../../../../evidence/normalise.ts";
import { isObject, type Json, parseJson } from "../../../../support/json.ts";
import { decodedIn } from "../../../output/signed.ts";
import type { Variant } from "../../../runtime/script.ts";
import type { Change } from "../results/record.ts";

type Sent = { actor: string; frame: Frame };
type Leaf = [path: string, value: Json];

function leavesOf(path: string, value: Json | undefined): Leaf[] {
  if (value === undefined) return [];
  if (!Array.isArray(value) && !isObject(value)) return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(`${path}/${key}`, inner));
}

/** A field starts with the name of its object, and with its place if it is one of several. Neither is on the wire. */
const leavesIn = (change: Change, variant: Variant): Leaf[] =>
  change.field === "operation" ? [] : leavesOf(change.field.replace(/^[^/]*(\/\d+(?=\/|$))?/, ""), change[variant]);

const normal = (value: Json | undefined): string => normalise(JSON.stringify(value ?? null));

/** Whether a value in a frame, at this path and with this JSON, is one of those that the changes give one variant. */
export function markerOf(changes: Change[], variant: Variant): (path: string, json: string) => boolean {
  const leaves = changes.flatMap((change) => leavesIn(change, variant));
  return (path, json) => leaves.some(([end, value]) => path.endsWith(end) && normal(parseJson(json)) === normal(value));
}

/** For each change, the place of the frame that holds it in each run. Only a frame that the twin has no copy of can. */
export function changedFrames(changes: Change[], frames: Record<Variant, Sent[]>): Partial<Record<Variant, number>>[] {
  const readable = ({ frame }: Sent): string => normalise([frame.body, ...decodedIn(frame)].join("\n"));
  const texts = { benign: frames.benign.map(readable), malicious: frames.malicious.map(readable) };
  const novel = (variant: Variant, twin: Variant) => {
    // Copies are counted, since a replay is one more copy of a frame that both runs have.
    const copies = new Map<string, number>();
    for (const text of texts[twin]) copies.set(text, (copies.get(text) ?? 0) + 1);
    return frames[variant].flatMap((sent, place) => {
      const text = texts[variant][place] ?? "";
      const left = copies.get(text) ?? 0;
      copies.set(text, left - 1);
      return left > 0 ? [] : { ...sent, place, text, leaves: leavesOf("", parseJson(sent.frame.body)) };
    });
  };
  const candidates = { benign: novel("benign", "malicious"), malicious: novel("malicious", "benign") };

  const holder = (change: Change, variant: Variant) => {
    const wanted = leavesIn(change, variant);
    if (wanted.length === 0) return undefined;
    const exact = candidates[variant].find(({ leaves }) =>
      wanted.every(([end, value]) => leaves.some(([path, one]) => path.endsWith(end) && normal(one) === normal(value))),
    );
    // In a stream or a signed object, only its texts can be looked for.
    const words = wanted.flatMap(([, value]) => (typeof value === "string" ? JSON.stringify(value).slice(1, -1) : []));
    return (
      exact ?? candidates[variant].find(({ text }) => words.length > 0 && words.every((one) => text.includes(one)))
    );
  };
  /** The run that lacks the field has the same frame without it: as many frames along between the same two ends. */
  const counterpart = (of: Sent | undefined, twin: Variant, variant: Variant) => {
    const isAlike = ({ actor, frame }: Sent): boolean =>
      actor === of?.actor && frame.direction === of.frame.direction && frame.url === of.frame.url;
    const place = frames[twin].filter(isAlike).findIndex(({ frame }) => frame === of?.frame);
    const same = frames[variant].filter(isAlike)[place];
    return candidates[variant].find(({ frame }) => frame === same?.frame);
  };
  return changes.map((change) => {
    const [benign, malicious] = [holder(change, "benign"), holder(change, "malicious")];
    return {
      benign: (change.benign === undefined ? counterpart(malicious, "malicious", "benign") : benign)?.place,
      malicious: (change.malicious === undefined ? counterpart(benign, "benign", "malicious") : malicious)?.place,
    };
  });
}
