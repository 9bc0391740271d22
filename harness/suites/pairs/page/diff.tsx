import type { ComponentChildren, VNode } from "preact";
import type { Json } from "../../../../support/json.ts";
import { Disclosure } from "../../../output/page/disclosure.tsx";
import { decoded } from "../../../output/signed.ts";
import type { Variant } from "../../../runtime/script.ts";
import type { Change } from "../results/record.ts";

const SHOWN_CHANGES = 3;
const textOf = (value: Json | undefined): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
const wordsOf = (text: string): string[] => text.split(/([^\p{L}\p{M}\p{N}])/u).filter(Boolean);
const membersOf = (text: string): string[] => text.split(/(?=,")/);

/** Marks what lies between the start and the end that a text shares with the other. */
function markedIn(text: string, other: string, Tag: "del" | "ins"): ComponentChildren {
  const [words, others] = [wordsOf(text), wordsOf(other)];
  const shortest = Math.min(words.length, others.length);
  let [start, end] = [0, 0];
  while (start < shortest && words[start] === others[start]) start += 1;
  while (start + end < shortest && words.at(-1 - end) === others.at(-1 - end)) end += 1;
  const middle = words.slice(start, words.length - end).join("");
  return [words.slice(0, start).join(""), middle && <Tag>{middle}</Tag>, words.slice(words.length - end).join("")];
}

/** Two JSON texts of one shape are compared member by member. */
function marked(text: string, other: string, Tag: "del" | "ins"): ComponentChildren {
  const [members, others] = [membersOf(text), membersOf(other)];
  if (members.length !== others.length) return markedIn(text, other, Tag);
  return members.map((member, place) => markedIn(member, others[place] ?? "", Tag));
}

/** The address of the frame that holds a change in one run, if one does. */
type FrameLink = (change: Change, variant: Variant) => string | undefined;

function ChangeView({ change, link }: { change: Change; link?: FrameLink }): VNode {
  const raw = [change.benign, change.malicious].map(textOf);
  const [left = "", right = ""] = raw.map(decoded);
  const side = (variant: Variant, sign: string, text: ComponentChildren): VNode => {
    const address = link?.(change, variant);
    return (
      <div class={`side ${variant}`}>
        <span>
          {sign} {variant}
          {address && (
            <a class="line" href={address} aria-label={`Its frame in the ${variant} run: ${change.field}`}>
              Its frame
            </a>
          )}
        </span>
        <code>{change[variant] === undefined ? <i>absent</i> : text}</code>
      </div>
    );
  };
  return (
    <div class="diff">
      <code class="path">
        {change.field}
        {(left !== raw[0] || right !== raw[1]) && <i> (base64 decoded, and not verified)</i>}
      </code>
      {side("benign", "−", marked(left, right, "del"))}
      {side("malicious", "+", marked(right, left, "ins"))}
    </div>
  );
}

/** `id` is unique in its view. */
export function Diff({ id, changes, link }: { id: string; changes: Change[]; link?: FrameLink }): VNode {
  const views = changes.map((change) => <ChangeView key={change.field} change={change} link={link} />);
  return (
    <div>
      {changes.length === 0 && <p class="empty">The property never differed on the wire: its object was not sent.</p>}
      {views.slice(0, SHOWN_CHANGES)}
      {views.length > SHOWN_CHANGES && (
        <Disclosure id={`fields.${id}`} summary={`${views.length - SHOWN_CHANGES} more of its fields`}>
          {() => views.slice(SHOWN_CHANGES)}
        </Disclosure>
      )}
    </div>
  );
}
