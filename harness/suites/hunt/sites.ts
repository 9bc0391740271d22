// Where a hunt may look: each stance, in each chosen workflow that has a seat for it, on each chosen protocol.
import { z } from "zod";
import { type Stance, stanceSchema, stancesOf } from "../../../attacker/hunt/stances.ts";
import { type Workflow, workflowSchema } from "../../../scenarios/schema.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { unique } from "../../../support/json.ts";
import { foldId } from "../../../support/names.ts";
import { asStored, type StoredInputs, storedSource } from "../../store/inputs.ts";
import type { Catalog } from "../pairs/catalog/catalog.ts";
import { type Filters, selectRisks, selectWorkflows } from "../pairs/catalog/select.ts";
import { lacking } from "../pairs/compile/attach.ts";
import { restingRisk } from "./player.ts";
import { type Site, siteSchema } from "./shapes.ts";

const SITES_FILE = "sites.json";
const sitesSchema = z.object({ stances: z.array(stanceSchema), sites: z.array(siteSchema).min(1) });

export interface Field {
  workflows: Workflow[];
  stances: Stance[];
  sites: Site[];
}

async function protocolsOf(
  catalog: Catalog,
  { protocol }: Filters,
  onNotice: (message: string) => void,
): Promise<string[]> {
  const known = [...catalog.protocols.keys()];
  const searchable: string[] = [];
  for (const id of unique(protocol?.map(foldId) ?? known)) {
    if (!known.includes(id)) throw unknownChoice("protocol", id, known);
    const lack = `${id} declares no schemas of its objects, so a hunt has nothing to search in it.`;
    if ((await catalog.protocol(id)).schemas) searchable.push(id);
    else if (protocol) throw new InputError(lack);
    else onNotice(lack);
  }
  return searchable;
}

export async function chosenField(
  catalog: Catalog,
  filters: Filters,
  onNotice: (message: string) => void,
): Promise<Field> {
  const protocols = await protocolsOf(catalog, filters, onNotice);
  const wanted = filters.risk && selectRisks(catalog, { risk: filters.risk }).map(({ subclass }) => subclass.id);
  const stances = stancesOf([...catalog.subclasses.values()].filter(({ id }) => wanted?.includes(id) ?? true));
  const workflows = selectWorkflows(catalog, filters);
  const sites = protocols.flatMap((protocol) =>
    workflows.flatMap((workflow) =>
      stances
        .filter((stance) => !lacking(workflow, restingRisk(protocol, stance)))
        .map(({ id, seat }) => ({ protocol, workflow: workflow.id, stance: id, seat })),
    ),
  );
  if (sites.length === 0) throw new InputError("No workflow that matches these filters has a seat to hunt from.");
  for (const workflow of workflows) {
    const lacks = stances.flatMap((stance) => lacking(workflow, restingRisk(protocols[0] ?? "", stance)) ?? []);
    if (lacks.length > 0)
      onNotice(`${workflow.id} is not searched from the stances that need ${unique(lacks).join(", ")}.`);
  }
  return { workflows: workflows.filter(({ id }) => sites.some(({ workflow }) => workflow === id)), stances, sites };
}

export function storedField(stored: StoredInputs): Field {
  const { stances, sites } = parseWith(sitesSchema, storedSource(stored, SITES_FILE));
  const ids = unique(sites.map(({ workflow }) => workflow));
  return {
    stances,
    sites,
    workflows: ids.map((id) => parseWith(workflowSchema, storedSource(stored, `workflows/${id}.json`))),
  };
}

export function inputsOf({ workflows, stances, sites }: Field, stored: StoredInputs | undefined): Map<string, unknown> {
  const inputs = new Map<string, unknown>(workflows.map((workflow) => [`workflows/${workflow.id}.json`, workflow]));
  return asStored(inputs.set(SITES_FILE, { stances, sites }), stored);
}
