import type { ComponentChildren, VNode } from "preact";
import type { Frame } from "../../../evidence/frames.ts";
import { parseJson } from "../../../support/json.ts";
import { Disclosure } from "./disclosure.tsx";

const TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s"{}[\],:]+/g;

/** Only white space changes. Parsing and printing would drop a repeated key and round a long number. */
function indented(json: string): ComponentChildren {
  const tokens = json.match(TOKEN) ?? [];
  let depth = 0;
  const line = (change: number): string => {
    depth += change;
    return `\n${"  ".repeat(Math.min(depth, 40))}`;
  };
  return tokens.map((token, place) => {
    if (token === "{" || token === "[") return token + line(1);
    if (token === "}" || token === "]") return line(-1) + token;
    if (token === ",") return token + line(0);
    if (token === ":") return ": ";
    return (
      <bdi key={place} class={tokens[place + 1] === ":" ? "key" : undefined}>
        {token}
      </bdi>
    );
  });
}

export const Code = ({ text }: { text: string }): VNode => (
  <pre>{parseJson(text) === undefined ? text : indented(text)}</pre>
);

/** One frame. `id` gives it an address, and is unique in its view. The `carrier` is marked, and open at first. */
export function FrameView(props: { id: string; frame: Frame; actor?: string; carrier?: boolean }): VNode {
  const { id, frame, actor, carrier } = props;
  const headers = Object.entries(frame.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  const summary = (
    <>
      <span class="note">
        <bdi>{actor}</bdi> {frame.direction === "out" ? "sent" : "received"}{" "}
      </span>
      <b>{frame.method ?? frame.status ?? frame.transport.toUpperCase()}</b> <code>{frame.url}</code>
    </>
  );
  return (
    <Disclosure id={id} class={`frame ${carrier ? "carrier" : ""}`} shown={carrier} summary={summary}>
      {() => (
        <>
          {headers.length > 0 && <pre class="note">{headers.join("\n")}</pre>}
          {frame.body ? <Code text={frame.body} /> : <p class="note">No body.</p>}
        </>
      )}
    </Disclosure>
  );
}
