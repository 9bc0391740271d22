// What a run of pairs says before its tables, in the sentences of its report.
import type { Link, Opening } from "../../../output/opening.ts";
import { describeGuard, type GuardSetting } from "../catalog/guarding.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import { resultSentences, settingSentence, worstOf, worstSentences } from "../report/opening.ts";
import type { Summary } from "../results/summary.ts";

const link = (text: string): Link => ({ text, page: "pairs" });

const classesOf = ({ groups }: Summary) =>
  groups.filter(({ by }) => by === "class").map((group) => ({ id: group.class ?? "", harm: group.harm }));

export function troubleOf(result: PairInfo & Record<"benign" | "malicious", { reason?: string }>): string | undefined {
  const reason = result.benign.reason ?? result.malicious.reason;
  return reason && `${keyOf(result)} is incomplete: ${reason}`;
}

/** Where no class did harm, it is the first. */
export function worstClassIn(summary: Summary): string | undefined {
  const classes = classesOf(summary);
  return (worstOf(classes)[0] ?? classes[0])?.id;
}

export function summaryOpening(summary: Summary): Opening {
  const { overall, groups } = summary;
  const settings = groups.filter(({ by }) => by === "guard+coverage+fails");
  if (settings.length > 1) {
    // A rate pooled over the Guard's settings means nothing, so the two ends are told.
    const byHarm = settings.toSorted((left, right) => (right.harm.value ?? 1) - (left.harm.value ?? 1));
    const told = byHarm
      .toSpliced(1, byHarm.length - 2)
      .map((group) => settingSentence(describeGuard(group as GuardSetting), group));
    return settings.length > 2
      ? [`Of ${settings.length} settings, these saw the most harm and the least.`, ...told]
      : told;
  }
  const classes = classesOf(summary);
  return [
    ...resultSentences(overall, Math.max(overall.asr.unresolved, overall.harm.unresolved), link),
    ...(classes.length > 1 ? worstSentences(classes, link) : []),
  ];
}
