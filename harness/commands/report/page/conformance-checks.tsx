// Conformance checks that open in place, with those of one reason under one heading.
import type { VNode } from "preact";
import { detailOf, type JudgedCheck, outcomeOf } from "../../../output/conformance.ts";
import { byReason, LEVELS, levelOf, statusOf } from "../../../output/conformance-document.ts";
import { Disclosure } from "../../../output/page/disclosure.tsx";
import { FrameView } from "../../../output/page/frame.tsx";
import { Badge, Facts, type Tone } from "../../../output/page/parts.tsx";
import { BREAKS_CLIENTS, breaksClients } from "../../../output/urgency.ts";
import "./conformance.css";

const TONES: Record<JudgedCheck["status"], Tone> = { fail: "warn", error: "unknown", skip: "plain", pass: "good" };

function Status({ check }: { check: JudgedCheck }): VNode {
  const tone = outcomeOf(check) === "fail" ? "bad" : statusOf(check) === "Blocked" ? "unknown" : TONES[check.status];
  return <Badge tone={tone}>{statusOf(check)}</Badge>;
}

const isUrgent = (check: JudgedCheck): boolean => Boolean(check.notWorking) || outcomeOf(check) === "fail";

function CheckView({ check, shown }: { check: JudgedCheck; shown: boolean }): VNode {
  const summary = (
    <>
      <Status check={check} />
      <span>
        {check.title} <code class="note">{check.id}</code>
      </span>
      <span class="note">{levelOf(check)}</span>
    </>
  );
  return (
    <Disclosure id={check.id} class="check entry rule" shown={shown} summary={summary}>
      {() => (
        <>
          <Facts
            items={[
              ["Seen", detailOf(check)],
              ["Cost", breaksClients(check) && BREAKS_CLIENTS],
              ["Rule", check.section && `${check.section} (${check.level}: ${LEVELS[check.level]})`],
              ["Fix", check.status === "fail" && check.fix],
            ]}
          />
          {check.frames.map((frame, place) => (
            <FrameView key={place} id={`${check.id}:${place}`} frame={frame} />
          ))}
        </>
      )}
    </Disclosure>
  );
}

function SameReason({ first, checks }: { first: JudgedCheck; checks: JudgedCheck[] }): VNode {
  const summary = (
    <>
      <Status check={first} />
      <span>{detailOf(first)}</span>
      <b class="note">{checks.length} checks</b>
    </>
  );
  return (
    <Disclosure id={`like:${first.id}`} class="check entry rule same-reason" shown={isUrgent(first)} summary={summary}>
      {() => checks.map((check) => <CheckView key={check.id} check={check} shown={false} />)}
    </Disclosure>
  );
}

export function Checks({ checks }: { checks: JudgedCheck[] }): VNode {
  return (
    <>
      {byReason(checks).map((same) => {
        const first = same[0] as JudgedCheck;
        return same.length > 1 ? (
          <SameReason key={first.id} first={first} checks={same} />
        ) : (
          <CheckView key={first.id} check={first} shown={checks.length === 1 || isUrgent(first)} />
        );
      })}
    </>
  );
}
