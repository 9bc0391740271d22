// The twins as two sequence diagrams that share their lanes and their rows. They are HTML, so that text can wrap.
import type { VNode } from "preact";
import { own, unique } from "../../../../support/json.ts";
import { amend } from "../../../output/page/route.ts";
import { plural } from "../../../output/page/text.ts";
import type { Variant } from "../../../runtime/script.ts";
import { align, type Line } from "../report/align.ts";
import type { Arrow, PairDetail } from "../report/detail.ts";

const MARKS = { local: "! local event", chain: "∗ chain", harm: "harm" };
const TITLES = { benign: "Benign run", malicious: "Malicious run" };
/** Names that need more room than this are set upright, and not broken. */
const LETTERS_ACROSS = 66;
/** With more, one run goes under the other. */
const MOST_LANES = 26;

function MoveView({ move, variant, lanes }: { move: Arrow; variant: Variant; lanes: string[] }): VNode {
  const centre = (name: string): number => ((lanes.indexOf(name) + 0.5) / lanes.length) * 100;
  const isGuard = !lanes.includes(move.actor);
  const from = isGuard ? 50 : centre(move.actor);
  const to = move.to === undefined ? from : centre(move.to);
  const shape = move.to === undefined ? "act" : to < from ? "leftward" : "rightward";
  return (
    <button
      type="button"
      class={`move ${shape} ${move.mark ?? ""} ${isGuard ? "guard" : ""} ${move.message?.channel ?? ""}`}
      style={{
        "--from": `${Math.min(from, to)}%`,
        "--span": `${Math.abs(to - from)}%`,
        "--middle": `${(from + to) / 2}%`,
      }}
      onClick={() => amend({ run: variant, event: move.event })}
    >
      <span class="hidden">
        {move.actor}
        {move.to === undefined ? "" : ` to ${move.to}`}:{" "}
      </span>
      <span class="label">
        {move.mark && <b class="mark">{MARKS[move.mark]}</b>}
        {isGuard && <b>Guard </b>}
        <bdi>{move.what}</bdi>
      </span>
      {!isGuard && <span class="arrow" />}
    </button>
  );
}

export function Sequences({ detail, whole }: { detail: PairDetail; whole: boolean }): VNode {
  const lines = align(detail.benign.moves, detail.malicious.moves);
  const divergence = lines.find(({ same }) => !same);
  const telling = new Set(
    lines.filter(({ same, benign, malicious }) => !same || benign?.mark || malicious?.mark).map(({ step }) => step),
  );
  const isShown = ({ step }: Line): boolean =>
    whole || telling.size === 0 || telling.has(step) || step === lines.at(-1)?.step;
  // Each stretch of steps that went alike in both runs folds into one row, which holds the count of its moves.
  const rows: (Line | number)[] = [];
  for (const line of lines) {
    if (isShown(line)) rows.push(line);
    else rows.push(typeof rows.at(-1) === "number" ? (rows.pop() as number) + 1 : 1);
  }
  const moves = lines.filter(isShown).flatMap(({ benign, malicious }) => [benign ?? [], malicious ?? []].flat());
  const lanes = unique(moves.flatMap(({ actor, to }) => [actor, to ?? actor])).filter((name) =>
    own(detail.owners, name),
  );
  const longest = Math.max(7, ...lanes.flatMap((name) => name.split("-").map(({ length }) => length)));
  const isCrowded = lanes.length * longest > LETTERS_ACROSS;
  const isAttacker = (name: string): boolean =>
    detail.treatments.some(({ culprit }) => culprit === own(detail.owners, name));
  const rowView = (row: Line | number, variant: Variant): VNode => {
    if (typeof row === "number")
      return (
        <div class="row">
          <button type="button" class="fold" onClick={() => amend({ moves: "all" })}>
            {plural(row, "move")} alike in both runs
          </button>
        </div>
      );
    const move = row[variant];
    return (
      <div class={`row ${row === divergence ? "divergence" : ""} ${move ? "" : "gap"}`}>
        {row === divergence && <span class="flag">◆ first divergence</span>}
        {move && <MoveView move={move} variant={variant} lanes={lanes} />}
      </div>
    );
  };
  return (
    <>
      {!divergence && <p class="note">The twins made the same moves. Any difference is in their frames.</p>}
      <div
        class={`twins ${isCrowded ? "crowded" : ""} ${lanes.length > MOST_LANES ? "apart" : ""}`}
        style={{ "--rows": rows.length + 2, "--lanes": Math.max(1, lanes.length) }}
      >
        {(["benign", "malicious"] as const).map((variant) => (
          <section key={variant} class="sequence" aria-label={TITLES[variant]}>
            <header class="head">
              <h3>{TITLES[variant]}</h3>
              <button type="button" onClick={() => amend({ run: variant, event: "all" })}>
                All {plural(detail[variant].frames.length, "frame")}
              </button>
            </header>
            <div class="lanes">
              {lanes.map((name) => (
                <span key={name} class={isAttacker(name) ? "lane attacker" : "lane"}>
                  <bdi>{name}</bdi>
                  {isAttacker(name) && <small>attacker</small>}
                </span>
              ))}
            </div>
            {rows.map((row) => rowView(row, variant))}
          </section>
        ))}
      </div>
    </>
  );
}
