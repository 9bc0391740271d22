// Which pairs show what stops each carrier, and what each patch costs. Every patch on every pair would take an hour.
import { protocolOf } from "../../../../attacker/spec.ts";
import type { Patch } from "../../../../protocols/stack/patch.ts";
import type { Workflow } from "../../../../scenarios/schema.ts";
import { InputError } from "../../../../support/errors.ts";
import { unique } from "../../../../support/json.ts";
import { lackOfAdapter } from "../catalog/carriers.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { keyOf } from "../catalog/pair-key.ts";
import { jobOf, type PairInfo, type PairJob } from "../catalog/schedule.ts";
import { type Filters, selectRisks, selectWorkflows } from "../catalog/select.ts";
import { lacking, type Risk } from "../compile/attach.ts";
import type { Outline } from "./outline.ts";

const participantsOf = ({ plan }: Workflow) => Object.values(plan.participants);

const usesOf = (workflow: Workflow): string[] =>
  unique(participantsOf(workflow).flatMap(({ uses = [], followUp }) => [...uses, ...(followUp ? ["follow-up"] : [])]));

/** Few honest uses make it plain which one a patch broke, and few participants make a pair quick. */
const plainestFirst = (workflows: Workflow[]): Workflow[] =>
  workflows.toSorted(
    (left, right) =>
      usesOf(left).length - usesOf(right).length || participantsOf(left).length - participantsOf(right).length,
  );

/** An adviser that is a source too may give the answer, so its attack would be a source's lie as well as the carrier. */
const isAdviserASource = ({ policy, evaluation }: Workflow): boolean =>
  Object.values(policy.answers).some((sources) => sources.some((id) => id === evaluation.seats.adviser));

function withChange(job: PairJob, change: Partial<PairInfo>): PairJob {
  return { ...job, pair: { ...job.pair, ...change } };
}

/** One workflow for each honest use, under any carrier. Only the benign runs of these pairs are read. */
function honestJobs(catalog: Catalog, protocol: string): PairJob[] {
  const workflows = plainestFirst(selectWorkflows(catalog, {}));
  const chosen = unique(workflows.flatMap(usesOf)).map((use) => workflows.find((one) => usesOf(one).includes(use)));
  const risks = selectRisks(catalog, { protocol: [protocol] }).filter(({ spec }) => !lackOfAdapter(catalog, spec));
  return unique(chosen).flatMap((workflow) => {
    const risk = workflow && risks.find((one) => !lacking(workflow, one));
    return risk ? [jobOf(workflow, [risk])] : [];
  });
}

/** The user's own patches meet every carrier. The examples meet those that name them, and the Guard meets the rest. */
export function scheduleRemedies(
  catalog: Catalog,
  filters: Filters,
  areOwn: boolean,
  onNotice: (message: string) => void,
): { jobs: PairJob[]; outline: Outline } {
  const patchesFor = ({ spec }: Risk): Patch[] =>
    catalog.patches.filter(
      ({ id, protocol }) => protocol === protocolOf(spec) && (areOwn || spec.remedy?.includes(id)),
    );
  const candidates = plainestFirst(selectWorkflows(catalog, filters)).toSorted(
    (left, right) => Number(isAdviserASource(left)) - Number(isAdviserASource(right)),
  );
  const carriers = selectRisks(catalog, filters, true)
    .filter((risk) => !areOwn || patchesFor(risk).length > 0)
    .flatMap((risk) => {
      const lack = lackOfAdapter(catalog, risk.spec);
      const fit = lack ? [] : candidates.filter((workflow) => !lacking(workflow, risk));
      if (fit.length === 0) onNotice(lack ?? `No chosen workflow can carry ${risk.spec.id}, so it is not run.`);
      return fit.length === 0 ? [] : { risk, workflows: filters.workflow || filters.domain ? fit : fit.slice(0, 1) };
    });
  if (carriers.length === 0)
    throw new InputError(`No carrier matches all of these filters${areOwn ? " and the patches' protocols" : ""}.`);

  const attacks = carriers.flatMap(({ risk, workflows }) =>
    workflows.flatMap((workflow) => {
      const plain = jobOf(workflow, [risk]);
      const patched = patchesFor(risk).map(({ id }) => withChange(plain, { patch: id }));
      return [plain, ...(patched.length > 0 ? patched : [withChange(plain, { guard: "on" })])];
    }),
  );
  const patches = unique(carriers.flatMap(({ risk }) => patchesFor(risk)));
  const honest = patches.flatMap(({ id, protocol }) =>
    honestJobs(catalog, protocol).flatMap((plain) => [plain, withChange(plain, { patch: id })]),
  );
  const jobs = [...new Map([...attacks, ...honest].map((job) => [keyOf(job.pair), job])).values()];
  return {
    jobs,
    outline: {
      carriers: carriers.map(({ risk: { spec }, workflows }) => ({
        id: spec.id,
        layer: spec.layer,
        section: spec.section ?? "",
        workflows: workflows.map(({ id }) => id),
      })),
      patches: patches.map(({ id, incoming, outgoing }) => ({ id, optional: !incoming && !outgoing })),
      uses: Object.fromEntries(jobs.map(({ workflow }) => [workflow.id, usesOf(workflow)])),
    },
  };
}
