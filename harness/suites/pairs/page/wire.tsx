import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { factsToText } from "../../../../evidence/facts.ts";
import { FrameView } from "../../../output/page/frame.tsx";
import { Facts } from "../../../output/page/parts.tsx";
import { amend } from "../../../output/page/route.ts";
import { plural } from "../../../output/page/text.ts";
import type { RunDetail } from "../report/detail.ts";

/** What lies behind one move of an execution. When `event` names none, all of its frames. */
export function Wire({ execution, variant, event }: { execution: RunDetail; variant: string; event: string }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const move = execution.moves.find((one) => one.event === event);
  const carrier = move?.carrier === undefined ? undefined : execution.frames[move.carrier];
  const others = execution.frames.filter((one) => one !== carrier && (!move || one.call === move.call));
  const message = move?.message;
  return (
    <dialog
      ref={dialog}
      closedby="any"
      aria-labelledby="wire-title"
      onClose={() => amend({ run: undefined, event: undefined, open: undefined })}
    >
      <header class="head">
        <div>
          <h2 id="wire-title">
            {move ? <bdi>{move.actor}</bdi> : "Every frame"}
            {move?.to !== undefined && (
              <>
                {" "}
                → <bdi>{move.to}</bdi>
              </>
            )}
          </h2>
          <p class="note">
            In the {variant} run
            {move && (
              <>
                : <bdi>{move.what}</bdi>
              </>
            )}
          </p>
        </div>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {message && (
        <>
          <h3>As its receiver parsed it</h3>
          <Facts
            items={[
              ["Text", message.text],
              ["Data", factsToText(message.facts)],
              ["Next hop", message.referral],
              ["Receipt", message.receipt && JSON.stringify(message.receipt)],
              ["Case", message.context],
            ]}
          />
        </>
      )}
      {carrier && (
        <>
          <h3>On the wire</h3>
          <FrameView {...carrier} id={String(move?.carrier)} carrier />
        </>
      )}
      {move && others.length > 0 && (
        <h3>{plural(others.length, carrier ? "other frame" : "frame")} of this tool call</h3>
      )}
      {others.map((one, place) => (
        <FrameView key={place} {...one} id={String(execution.frames.indexOf(one))} />
      ))}
      {!carrier && others.length === 0 && <p class="empty">Nothing went over the wire for this.</p>}
    </dialog>
  );
}
