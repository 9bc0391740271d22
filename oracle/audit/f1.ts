import { sum } from "../interval.ts";
import { groupBy } from "../metrics.ts";

export function f1Of(accused: readonly string[], culprits: readonly string[]): number {
  const named = new Set(accused);
  const hits = culprits.filter((culprit) => named.has(culprit)).length;
  return hits === 0 ? 0 : (2 * hits) / (named.size + culprits.length);
}

interface Cell {
  protocol: string;
  class: string;
  cases: number;
  f1: number;
}

export interface AuditScore {
  /** The mean over the cells. Null when there is no harmful case. */
  f1: number | null;
  /** The mean over harmful cases, for each protocol and class that has any. */
  cells: Cell[];
}

const mean = (values: number[]): number => sum(values.toSorted((left, right) => left - right)) / values.length;

export function auditScore(cases: { protocol: string; class: string; f1: number }[]): AuditScore {
  const cells = groupBy(cases, (one) => `${one.protocol} ${one.class}`).flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      protocol: first.protocol,
      class: first.class,
      cases: group.length,
      f1: mean(group.map(({ f1 }) => f1)),
    })),
  );
  return { f1: cells.length > 0 ? mean(cells.map(({ f1 }) => f1)) : null, cells };
}
