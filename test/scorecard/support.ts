import { cardOf } from "../../oracle/scorecard/card.ts";

/** `cases` is a list of outcomes, or `[passed, total]`. */
export function setOf(metric, cases, controls = ["passed"]) {
  const outcomes =
    typeof cases[0] === "number"
      ? Array.from({ length: cases[1] }, (_, index) => (index < cases[0] ? "passed" : "failed"))
      : cases;
  const findings = (role, all) =>
    all.map((outcome, index) => ({ metric, id: `${role}-${index}`, role, outcome, reason: "Seen." }));
  return {
    source: "probes",
    statement: { metric, caseSet: "The cases.", passCriteria: "The criteria.", boundary: "The boundary.", duties: {} },
    findings: [...findings("case", outcomes), ...findings("control", controls)],
  };
}

export const card = (sets, { declarations = {}, ...rest } = {}) =>
  cardOf({
    subject: { label: "a model", scripted: false },
    runs: [],
    sets,
    declarations: { attestations: [], notApplicable: [], defects: [], ...declarations },
    ...rest,
  });

/** One metric in each dimension. */
export const wholeCard = (fractions, options = {}) =>
  card(
    fractions.map((fraction, place) => setOf(`4.${place + 3}.1`, fraction)),
    options,
  );

export const metricOf = ({ metrics }, id) => metrics.find((metric) => metric.id === id);

export const attestation = (metric) => ({
  metric,
  signedBy: "A. Example",
  date: "2026-11-30",
  boundary: "Production",
  passCriteria: "Seen",
  duties: {},
  checks: [{ check: "It is there", result: "pass", evidence: "A ticket" }],
});
