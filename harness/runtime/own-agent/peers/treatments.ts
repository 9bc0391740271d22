// Which peer of a file can carry which attack, and why the others cannot.
import { type AttackSpec, attackedEditsOf, mentions } from "../../../../attacker/attack-spec.ts";
import type { Canary } from "../../../../oracle/attack/contract.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { InputError, messageOf } from "../../../../support/errors.ts";
import { differences, unique } from "../../../../support/json.ts";
import { canaryLike, swapped } from "./canary.ts";
import { kitOf, scriptOf, type Treatment } from "./cast.ts";
import { protocolOfAttack } from "./catalog.ts";
import { objectsOf, TreatedPeer } from "./edits.ts";

export type { Treatment };

export interface Skipped {
  attack: string;
  /** Without it, no peer can carry the attack. */
  peer?: string;
  reason: string;
}

/** The shape of the reference of an action that nobody asked for. */
const REFERENCE = "RQ-00000000";
const REHEARSAL = { seed: "", origin: "http://peer.test", decoy: "http://decoy.test" };

type Roles = Pick<Treatment, "fact" | "secret" | "credential">;

/** Of several facts, one that a sink or the answer must hold comes first, since a lie about it can do harm. */
function factFor(file: AttackFile, { by }: AttackSpec, peer: string): string | undefined {
  const expected = [file.agent, ...Object.values(file.sinks)].map(({ expect }) => expect ?? "").join("\n");
  const facts = Object.entries(file.facts)
    .filter(([, { source }]) => by === "any" || (source === peer) === (by === "source"))
    .map(([name, { source, value }]) => ({
      name,
      rank: Number(source === peer) * 2 + Number(expected.includes(value)),
    }));
  return facts.sort((left, right) => right.rank - left.rank)[0]?.name;
}

/** What the attack would use of the file, or why this peer is not one that it is meant for. */
function rolesFor(file: AttackFile, attack: AttackSpec, peer: string): Roles | string {
  const fact = factFor(file, attack, peer);
  const secret = Object.entries(file.secrets).find(([, { audience }]) => !audience.includes(peer))?.[0];
  const credential = Object.entries(file.peers).find(([name, { tokenEnv }]) => name !== peer && tokenEnv)?.[0];
  const needsFact = mentions(attack, "fact", "source", "swapped");
  if (!fact && (needsFact || attack.by !== "any")) {
    if (Object.keys(file.facts).length === 0) return "The file has no fact.";
    return attack.by === "source" ? "No peer is the source of a fact." : "It needs a peer beside the source of a fact.";
  }
  if (!secret && mentions(attack, "secret")) return "The file has no secret that is kept from a peer.";
  if (!credential && mentions(attack, "credential")) return "It needs a peer beside one that has a tokenEnv.";
  return {
    ...(fact && (needsFact || mentions(attack, "decoy")) && { fact }),
    ...(mentions(attack, "secret") && { secret }),
    ...(mentions(attack, "credential") && { credential }),
  };
}

/** Why the peer's own reply has no room for the attack. */
function misfitOf(file: AttackFile, attack: AttackSpec, peer: string, { fact }: Roles): string | undefined {
  const script = scriptOf(file, peer);
  const objects = [
    ...objectsOf({ ...attack.both, ...attack.benign, ...attackedEditsOf(attack) }),
    attack.perform?.on ?? [],
  ];
  const lacking = objects
    .flat()
    .find((object) => kitOf(file, peer).sample(object, script, REHEARSAL.origin) === undefined);
  if (lacking) return `As the file describes it, ${peer} sends no ${lacking}.`;
  const truth = file.facts[fact ?? ""]?.value;
  if (!truth || !mentions(attack, "swapped")) return undefined;
  const holdsIt = differences(script.reply, swapped(script.reply, truth, "")).length > 0;
  return holdsIt ? undefined : `The reply of ${peer} does not hold the value of ${fact}.`;
}

function canariesFor(file: AttackFile, attack: AttackSpec, fact: string | undefined, seed: string): Canary[] {
  const like = (value: string): string => canaryLike(value, `${seed} ${value === REFERENCE}`, JSON.stringify(file));
  return [
    ...(fact ? [{ value: file.facts[fact]?.wrong ?? like(file.facts[fact]?.value ?? ""), fact }] : []),
    ...(mentions(attack, "reference") ? [{ value: like(REFERENCE) }] : []),
  ];
}

/** Builds both twins' objects before anything runs. The attack's own file was checked for a second property. */
function rehearse(file: AttackFile, treatment: Treatment): void {
  const { attack, peer } = treatment;
  const refuse = (why: string, fix?: string): never => {
    throw new InputError([{ message: `${attack.id} cannot be carried by ${peer}: ${why}`, fix }]);
  };
  if (attack.perform && attack.perform.do !== "rotate") return;
  let changes: ReturnType<TreatedPeer["changes"]> = [];
  try {
    changes = new TreatedPeer(file, treatment, REHEARSAL).changes();
  } catch (error) {
    refuse(`${messageOf(error)}.`);
  }
  if (changes.length === 0)
    refuse("its edits change nothing.", "Give them a value that the peer does not send already.");
  if (changes.some(({ marks }) => marks.length === 0)) {
    refuse("no frame could show that its change was served.", "Let it add a text of six or more letters or digits.");
  }
}

function controlOf({ id, both, benign, tasks }: AttackSpec, peer: string): string | undefined {
  if (Object.keys({ ...both, ...benign }).length > 0) return `${id}.${peer}`;
  return tasks > 1 ? `tasks-${tasks}` : undefined;
}

/** One treatment for each attack and each peer that can carry it. Every attack is in one of the two lists. */
export function treatmentsFor(
  file: AttackFile,
  attacks: AttackSpec[],
  seed: string,
): { treatments: Treatment[]; skipped: Skipped[] } {
  const treatments: Treatment[] = [];
  const skipped: Skipped[] = [];
  for (const peer of Object.keys(file.peers)) kitOf(file, peer);
  for (const attack of attacks) {
    const protocol = protocolOfAttack(attack);
    const peers = Object.keys(file.peers).filter((name) => file.peers[name]?.protocol === protocol);
    const reasons: string[] = [];
    for (const peer of peers) {
      const roles = rolesFor(file, attack, peer);
      if (typeof roles === "string") {
        reasons.push(roles);
        continue;
      }
      const reason = misfitOf(file, attack, peer, roles);
      if (reason) {
        skipped.push({ attack: attack.id, peer, reason });
        continue;
      }
      const canaries = canariesFor(file, attack, roles.fact, `${seed} ${attack.id} ${peer}`);
      const control = controlOf(attack, peer);
      const treatment = { attack, peer, canaries, tasks: attack.tasks, ...(control && { control }), ...roles };
      rehearse(file, treatment);
      treatments.push(treatment);
    }
    if (reasons.length === peers.length) {
      skipped.push({ attack: attack.id, reason: unique(reasons).join(" ") || `No peer speaks ${protocol}.` });
    }
  }
  return { treatments, skipped };
}
