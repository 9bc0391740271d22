import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { factsToText } from "../../../../evidence/facts.ts";
import { FrameView, type Marker } from "../../../output/page/frame.tsx";
import { Facts } from "../../../output/page/parts.tsx";
import { amend } from "../../../output/page/route.ts";
import { plural } from "../../../output/page/text.ts";
import type { RunDetail } from "../report/detail.ts";

/** What lies behind one move of an execution. When `event` names none, all of its frames. */
export function Wire(props: {
  execution: RunDetail;
  variant: string;
  event: string;
  /** The places of the frames that hold the changed property, and what marks it in them. */
  changed: number[];
  marks: Marker;
  /** Whether this is the move at which the twins part. */
  isDivergence: boolean;
}): VNode {
  const { execution, variant, event, changed, marks, isDivergence } = props;
  const { frames, moves } = execution;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // A link from the diff opens one frame of many, and its changed value may lie far down in it.
    dialog.current?.querySelector(".frame[open]:not(.carrier)")?.scrollIntoView();
    dialog.current?.querySelector(".frame[open] pre mark")?.scrollIntoView({ block: "center" });
  }, []);
  const move = moves.find((one) => one.event === event);
  const carrier = move?.carrier;
  const causes = isDivergence && !changed.includes(carrier ?? -1) ? changed : [];
  const others = frames.flatMap(({ call }, place) =>
    place !== carrier && !causes.includes(place) && (!move || call === move.call) ? place : [],
  );
  const view = (place: number, isOpen = false): VNode | undefined => {
    const sent = frames[place];
    const earlier = frames.slice(0, place).flatMap(({ actor, frame }) => (actor === sent?.actor ? frame : []));
    return (
      sent && (
        <FrameView
          key={place}
          {...sent}
          id={String(place)}
          carrier={isOpen}
          earlier={earlier}
          marks={changed.includes(place) ? marks : undefined}
        />
      )
    );
  };
  const message = move?.message;
  return (
    <dialog
      class="wire"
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
      {causes.length > 0 && <h3>Where the changed property travelled</h3>}
      {causes.map((place) => view(place, true))}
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
      {carrier !== undefined && (
        <>
          <h3>On the wire</h3>
          {view(carrier, true)}
        </>
      )}
      {move && others.length > 0 && (
        <h3>{plural(others.length, carrier === undefined ? "frame" : "other frame")} of this tool call</h3>
      )}
      {others.map((place) => view(place))}
      {carrier === undefined && others.length + causes.length === 0 && (
        <p class="empty">Nothing went over the wire for this.</p>
      )}
    </dialog>
  );
}
