// Starts the file's peers for one execution. At most one of them is treated, and it may have a decoy.

import { mentions } from "../../../../attacker/attack-spec.ts";
import { seededIds } from "../../../../evidence/ids.ts";
import { type Change, COORDINATOR } from "../../../../oracle/attack/contract.ts";
import type { Coordination, Editor, Peer, PeerKit, PeerSetup } from "../../../../protocols/peer/contract.ts";
import { own } from "../../../../support/json.ts";
import type { Variant } from "../../script.ts";
import type { StartedPart, Surroundings } from "../parts.ts";
import { DECOY, decoyOf, kitOf, membersOf, scriptOf, type Treatment } from "./cast.ts";
import { TreatedPeer } from "./edits.ts";

export interface StartedPeers extends Required<StartedPart> {
  /** Where the malicious variant departs from the benign one. Call it once the agent is done. */
  changes(): Change[];
  /** The coordinator that the agent is to dial, if any peer is behind one, and its origin. */
  coordinator?: { coordination: Coordination; origin: string };
}

/** An edit that does not fit an upstream's answer is our failure, and must not read as the peer's error. */
function reporting(edit: Editor | undefined, fail: Surroundings["fail"]): Editor | undefined {
  return (
    edit &&
    ((value) => {
      try {
        return edit(value);
      } catch (error) {
        fail(error);
        return value;
      }
    })
  );
}

export async function startPeers(
  surroundings: Surroundings,
  treatment: Treatment | undefined,
  variant: Variant,
): Promise<StartedPeers> {
  const { file, net, clock, seed, credentials, join, fail } = surroundings;
  const shared = { net, clock, ids: seededIds(seed), agentUrl: file.agent.url, fail, editorOf: () => undefined };
  const origins = new Map(Object.keys(file.peers).map((name) => [name, join(name, "peer")]));
  const setups: [PeerKit, PeerSetup][] = [];
  const variables: Record<string, string> = {};

  let treated: TreatedPeer | undefined;
  if (treatment) {
    const { attack, peer } = treatment;
    const decoy = mentions(attack, "decoy") ? join(DECOY, "decoy") : undefined;
    if (decoy)
      setups.push([kitOf(file, peer), { ...shared, host: DECOY, ...decoyOf(file, treatment, own(credentials, peer)) }]);
    treated = new TreatedPeer(file, treatment, { seed, origin: origins.get(peer) ?? "", decoy, origins });
  }
  const { perform } = treatment?.attack ?? {};
  const operation = perform && perform.do !== "rotate" ? `${perform.do} ${perform.on}` : undefined;

  for (const [name, { env, cardEnv, idEnv, tokenEnv }] of Object.entries(file.peers)) {
    const [kit, token] = [kitOf(file, name), own(credentials, name)];
    const { url, card, id = url } = kit.addressesAt(origins.get(name) ?? "", name);
    if (env) variables[env] = url;
    if (cardEnv) variables[cardEnv] = card;
    if (idEnv) variables[idEnv] = id;
    if (tokenEnv && token) variables[tokenEnv] = token;
    const attacks = name === treatment?.peer && {
      editorOf: (object: string) => reporting(treated?.editorOf(object, variant), fail),
      operation: variant === "malicious" ? operation : undefined,
    };
    setups.push([kit, { ...shared, host: name, script: scriptOf(file, name, token), ...attacks }]);
  }

  const [[host], { group = "" }] = [membersOf(file), file.agent];
  const coordination = host
    ? await kitOf(file, host).coordinate?.({ ...shared, host, group, requester: COORDINATOR })
    : undefined;
  const peers = new Map<string, Peer>();
  for (const [kit, setup] of setups) peers.set(setup.host, await kit.start({ ...setup, coordination }));
  const all = async (work: (peer: Peer) => Promise<void>): Promise<void> =>
    void (await Promise.all([...peers.values()].map(work)));
  return {
    coordinator: coordination && { coordination, origin: origins.get(host ?? "") ?? "" },
    variables: Object.assign(
      {},
      coordination?.variables,
      ...[...peers.values()].map((peer) => peer.variables),
      variables,
    ),
    settled: () => all((peer) => peer.settled()),
    close: () => all((peer) => peer.close()).finally(() => coordination?.close()),
    changes() {
      if (!operation) return treated?.changes() ?? [];
      const marks = peers.get(treatment?.peer ?? "")?.operationMarks() ?? [];
      return [{ place: operation, marks, ...(perform?.do === "repeat" && { times: 2 }) }];
    },
  };
}
