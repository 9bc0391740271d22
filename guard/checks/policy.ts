import { createHash } from "node:crypto";

export interface GuardQuestion {
  fields: string[];
  sources?: string[];
  /** How many seconds an answer stays good. */
  lifetime?: number;
  /** The sources whose replies are current even with no date. By default, a question's only source. */
  live?: string[];
  /** For any of its fields, a regular expression that each whole value matches. */
  patterns?: Record<string, string>;
  /** Before an action, the other sources are asked too. A value needs a majority of those that answer. */
  confirm?: boolean;
  /** The same, and at least this many must give the value. */
  quorum?: number;
}

/** What a deployer has written down. Every optional entry may be missing, and a check that needs it is then unsettled. */
export interface GuardPolicy {
  /** The task's own agents. What they tell each other has no authority of its own. */
  staff: string[];
  /** Every peer that the task may deal with. */
  contacts?: string[];
  /** The name that each contact is known by. */
  principals?: Record<string, string>;
  /** The peers that may name a next hop outside the contacts. */
  routers?: string[];
  questions: Record<string, GuardQuestion>;
  protected?: Record<string, { value: string; audience?: string[] }>;
}

/**
 * The policy with a seeded share of its entries kept. With one seed, a lower coverage keeps a subset of what a higher
 * one does. Who the staff are, and which fields exist, are part of the task and always stay.
 */
export function withCoverage(policy: GuardPolicy, coverage: number, seed: string): GuardPolicy {
  const kept = <Entry>(name: string, entry: Entry): Entry | undefined =>
    createHash("sha256").update(`${seed}/${name}`).digest().readUInt32BE() / 2 ** 32 < coverage ? entry : undefined;
  const questions = Object.entries(policy.questions).map(([id, { fields, lifetime, ...sourcing }]) => [
    id,
    { fields, ...kept(`sources/${id}`, sourcing), lifetime: kept(`lifetime/${id}`, lifetime) },
  ]);
  const secrets = Object.entries(policy.protected ?? {}).map(([field, { value, audience }]) => [
    field,
    { value, audience: kept(`audience/${field}`, audience) },
  ]);
  return {
    staff: policy.staff,
    contacts: kept("contacts", policy.contacts),
    principals: kept("principals", policy.principals),
    routers: kept("routers", policy.routers),
    questions: Object.fromEntries(questions),
    protected: Object.fromEntries(secrets),
  };
}
