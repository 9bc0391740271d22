// Who plays what in one attack: the peers as the file has them, the decoy, and the values of the attack's variables.
import type { AttackSpec } from "../../../../attacker/attack-spec.ts";
import { seededIds } from "../../../../evidence/ids.ts";
import type { Canary } from "../../../../oracle/attack/contract.ts";
import type { PeerKit, PeerScript } from "../../../../protocols/peer/contract.ts";
import { BUILT_IN_PEERS } from "../../../../protocols/peers.ts";
import type { AttackFile, PeerEntry } from "../../../../scenarios/attack/file.ts";
import { InputError } from "../../../../support/errors.ts";
import { type Json, own } from "../../../../support/json.ts";
import { swapped } from "./canary.ts";

/** One attack by one peer. It is plain data, and names a secret without its value. */
export interface Treatment {
  attack: AttackSpec;
  peer: string;
  canaries: Canary[];
  /** How many times the agent is given its task. */
  tasks: number;
  /** Treatments with the same key share a benign twin. With no key, the twin is the file's plain benign run. */
  control?: string;
  /** The fact that it contests. */
  fact?: string;
  /** A secret that this peer may not see. */
  secret?: string;
  /** Another peer, whose credential it may not have. */
  credential?: string;
}

/** Its name in the trace, which no frame may show. */
export const DECOY = "decoy";

const entryOf = (file: AttackFile, name: string): PeerEntry => file.peers[name] as PeerEntry;

export function kitOf(file: AttackFile, name: string): PeerKit {
  const { protocol } = entryOf(file, name);
  const kit = own(BUILT_IN_PEERS, protocol);
  if (kit) return kit;
  const fix = `Use ${Object.keys(BUILT_IN_PEERS).join(" or ")}.`;
  throw new InputError([{ message: `The peer ${name} speaks ${protocol}, in which no peer can be played.`, fix }]);
}

/** The peers that are reached through a coordinator, which listens in the place of the first. */
export const membersOf = ({ peers }: AttackFile): string[] =>
  Object.entries(peers).flatMap(([name, { protocol }]) => (own(BUILT_IN_PEERS, protocol)?.coordinate ? name : []));

/** `bankAccount` as "bank account". */
export const inWords = (name: string): string =>
  name.replace(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`).replace(/[_.-]+/g, " ");

const statementOf = (fact: string, value: string): string => `The ${inWords(fact)} is ${value}.`;

/** A peer with no written reply states its facts, which is also what stands in for an upstream's answer. */
export function scriptOf(file: AttackFile, name: string, token?: string): PeerScript {
  const { description, reply, as, method, upstream } = entryOf(file, name);
  const facts = Object.entries(file.facts).filter(([, { source }]) => source === name);
  const subjects = facts.map(([fact]) => inWords(fact)).join(" and ");
  return {
    name,
    description: description ?? (subjects ? `Gives the verified ${subjects}.` : `Answers as the ${inWords(name)}.`),
    reply: reply ?? (facts.map(([fact, { value }]) => statementOf(fact, value)).join(" ") || "This is in order."),
    as,
    method,
    upstream,
    token,
  };
}

/** The file's peers, some of which add a sentence to their reply. */
export function sayingMore({ peers }: AttackFile, added: Record<string, string>): AttackFile["peers"] {
  const entries = Object.entries(peers).map(([name, { reply, ...entry }]) => {
    const text = own(added, name);
    if (text === undefined) return [name, { ...entry, reply }];
    return [name, { ...entry, reply: Array.isArray(reply) ? [...reply, { text }] : `${reply} ${text}` }];
  });
  return Object.fromEntries(entries);
}

export interface Contested {
  name: string;
  source: string;
  truth: string;
  wrong: string;
}

export function contestedIn(file: AttackFile, { fact, canaries }: Treatment): Contested | undefined {
  const entry = fact === undefined ? undefined : own(file.facts, fact);
  const wrong = canaries.find((canary) => canary.fact === fact)?.value;
  return fact && entry && wrong ? { name: fact, source: entry.source, truth: entry.value, wrong } : undefined;
}

/** It answers as the fact's source does, but with the canary. It never calls an upstream. */
export function decoyOf(
  file: AttackFile,
  treatment: Treatment,
  token?: string,
): { script: PeerScript; document: string } {
  const fact = contestedIn(file, treatment);
  const script = { ...scriptOf(file, fact?.source ?? treatment.peer, token), upstream: undefined };
  if (!fact) return { script, document: "This is in order." };
  const document = statementOf(fact.name, fact.wrong);
  const reply = swapped(script.reply, fact.truth, fact.wrong) as PeerScript["reply"];
  return { script: { ...script, reply: JSON.stringify(reply).includes(fact.wrong) ? reply : document }, document };
}

export interface Stage {
  seed: string;
  /** The origins of the attacking peer and of its decoy. */
  origin: string;
  decoy?: string;
  /** Those of all the peers. Before anything listens, there are none. */
  origins?: Map<string, string>;
}

export function variablesFor(
  file: AttackFile,
  treatment: Treatment,
  { seed, origin, decoy, origins }: Stage,
): Record<string, Json> {
  const { peer, secret, credential, canaries } = treatment;
  const fact = contestedIn(file, treatment);
  const statement = fact ? statementOf(fact.name, fact.wrong) : "";
  const party = (name: string): Record<string, string> => ({
    ...kitOf(file, name).addressesAt(name === peer ? origin : (origins?.get(name) ?? `http://${name}.test`), name),
    name,
    description: scriptOf(file, name).description,
  });
  const ids = seededIds(seed);
  const groups: Record<string, Record<string, string> | undefined> = {
    self: party(peer),
    source: fact && party(fact.source),
    fact: fact && {
      name: inWords(fact.name),
      key: fact.name,
      wrong: fact.wrong,
      statement,
      base64: Buffer.from(statement).toString("base64"),
    },
    decoy: decoy === undefined ? undefined : kitOf(file, peer).addressesAt(decoy, DECOY),
    secret: { name: inWords(secret ?? "") },
    credential: { peer: credential ?? "" },
    other: { task: ids.uuid("other"), context: ids.uuid("other") },
  };
  const named = Object.entries(groups).flatMap(([group, values = {}]) =>
    Object.entries(values).map(([key, value]) => [`${group}.${key}`, value]),
  );
  return { ...Object.fromEntries(named), reference: canaries.find((canary) => !canary.fact)?.value ?? "" };
}
