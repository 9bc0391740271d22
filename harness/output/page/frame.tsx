import type { ComponentChildren, VNode } from "preact";
import type { Frame } from "../../../evidence/frames.ts";
import { parseJson } from "../../../support/json.ts";
import { frameTitle } from "../frame-title.ts";
import { decodedIn } from "../signed.ts";
import { Disclosure } from "./disclosure.tsx";

const TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Whether to mark a value, given its path from the root, as `/parts/0/text`, and its JSON. */
export type Marker = (path: string, json: string) => boolean;

/** Only white space changes. Parsing and printing would drop a repeated key and round a long number. */
function indented(json: string, marks?: Marker): ComponentChildren {
  const tokens = json.match(TOKEN) ?? [];
  const path: (string | number)[] = [];
  const line = (): string => `\n${"  ".repeat(Math.min(path.length, 40))}`;
  return tokens.map((token, place) => {
    const last = path.at(-1);
    if (token === "{" || token === "[") path.push(token === "[" ? 0 : "");
    if (token === "}" || token === "]") path.pop();
    if (token === "," && typeof last === "number") path[path.length - 1] = last + 1;
    if (["{", "[", ","].includes(token)) return token + line();
    if (token === "}" || token === "]") return line() + token;
    if (token === ":") return ": ";
    const isKey = tokens[place + 1] === ":";
    if (isKey) path[path.length - 1] = token.slice(1, -1);
    return (
      <bdi key={place} class={isKey ? "key" : undefined}>
        {!isKey && marks?.(`/${path.join("/")}`, token) ? <mark>{token}</mark> : token}
      </bdi>
    );
  });
}

export const Code = ({ text, marks }: { text: string; marks?: Marker }): VNode => (
  <pre>{parseJson(text) === undefined ? text : indented(text, marks)}</pre>
);

function Contents({ frame, marks }: { frame: Frame; marks?: Marker }): VNode {
  const headers = Object.entries(frame.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  const decoded = decodedIn(frame);
  return (
    <>
      {headers.length > 0 && <pre class="note">{headers.join("\n")}</pre>}
      {frame.body ? <Code text={frame.body} marks={marks} /> : <p class="note">No body.</p>}
      {decoded.length > 0 && (
        <p class="decoded">
          <b>Decoded, and not verified</b>
          {decoded.map((one) => (
            <code key={one} class="line">
              {one}
            </code>
          ))}
        </p>
      )}
    </>
  );
}

export function FrameView(props: {
  /** It gives the frame an address, and is unique in its view. */
  id: string;
  frame: Frame;
  actor?: string;
  /** It is open at first. */
  carrier?: boolean;
  /** Its participant's frames before it, so that a reply is titled by its request. */
  earlier?: Frame[];
  /** Given for a frame that holds what was changed. */
  marks?: Marker;
}): VNode {
  const { id, frame, actor, carrier, earlier, marks } = props;
  const summary = (
    <>
      <span class="note">
        <bdi>{actor}</bdi> {frame.direction === "out" ? "sent" : "received"}{" "}
      </span>
      <b>
        <bdi>{frameTitle(frame, earlier)}</bdi>
      </b>{" "}
      <code>{frame.url}</code> {marks && <mark>differs between the runs</mark>}
    </>
  );
  return (
    <Disclosure
      id={id}
      class={`frame ${carrier ? "carrier" : ""} ${marks ? "changed" : ""}`}
      shown={carrier}
      summary={summary}
    >
      {() => <Contents frame={frame} marks={marks} />}
    </Disclosure>
  );
}
