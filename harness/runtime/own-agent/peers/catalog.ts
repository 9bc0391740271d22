// The attacks that can be run. The built-in ones and the user's are read by the same code.
import { realpathSync } from "node:fs";
import {
  ATTACK_CHECKS,
  type AttackSpec,
  attackSpecSchema,
  editsIn,
  unknownVariables,
} from "../../../../attacker/attack-spec.ts";
import { segmentsOf } from "../../../../attacker/edits.ts";
import { BUILT_IN_PEERS } from "../../../../protocols/peers.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { ATTACK_FOLDER, preparsedReader } from "../../../../scenarios/preparsed.ts";
import { didYouMean, InputError, type Problem } from "../../../../support/errors.ts";
import { type Finding, readSource, type Source } from "../../../../support/files/document.ts";
import { valuesAt } from "../../../../support/files/salvage.ts";
import { parseWith, refuse } from "../../../../support/files/shapes.ts";
import { DATA_FILE, filesAt } from "../../../../support/files/walk.ts";
import { byCodeUnit, isObject, own } from "../../../../support/json.ts";

export const protocolOfAttack = ({ id }: AttackSpec): string => id.slice(0, id.indexOf("."));

/** Those that a peer of the file speaks the protocol of. */
export function attacksFor({ peers }: AttackFile, attacks: AttackSpec[]): AttackSpec[] {
  return attacks.filter((attack) => Object.values(peers).some(({ protocol }) => protocol === protocolOfAttack(attack)));
}

/** A risk specification has none of these keys. */
export function isAttackSpec(value: unknown): boolean {
  return isObject(value) && Object.keys(value).some((key) => ["owasp", "fix", "by"].includes(key.toLowerCase()));
}

function* beyondThePeer(attack: AttackSpec): Generator<Finding> {
  const protocol = protocolOfAttack(attack);
  const kit = own(BUILT_IN_PEERS, protocol);
  if (!kit) {
    const fix = didYouMean(protocol, Object.keys(BUILT_IN_PEERS));
    return yield { path: ["id"], message: `There are no peers of the protocol "${protocol}".`, fix };
  }
  yield* unknownVariables(attack, Object.keys(kit.addressesAt("http://peer.test", "peer")));
  const objects = Object.keys(kit.objects);
  const fields = [...valuesAt<string>(attack, "property.fields.*")].map(([path, place]) => ({ path, place }));
  for (const { path, place } of [...fields, ...editsIn(attack)]) {
    const [object = ""] = segmentsOf(place);
    if (objects.includes(object) || (path[0] === "property" && place === attack.perform?.on)) continue;
    const fix = `${didYouMean(object, objects)} It has ${objects.join(", ")}.`;
    yield { path, message: `A peer has no ${protocol} object named "${object}".`, fix };
  }
  const operations = [...Object.keys(kit.operations), ...objects.map((object) => `rotate ${object}`)];
  const operation = attack.perform && `${attack.perform.do} ${attack.perform.on}`;
  if (operation && !operations.includes(operation)) {
    yield { path: ["perform"], message: `A peer cannot ${operation}.`, fix: didYouMean(operation, operations) };
  }
}

/** A checked attack. Throws an `InputError` that holds every problem found. */
export function loadAttackSpec(source: Source): AttackSpec {
  return parseWith(attackSpecSchema, source, [[...ATTACK_CHECKS.names, beyondThePeer], ATTACK_CHECKS.property]);
}

/** A folder may hold other files too, such as the one that describes the agent. */
function attacksAt(path: string, read: (file: string) => Source, attempt: (work: () => void) => void): Source[] {
  const sources: Source[] = [];
  let unread = 0;
  for (const file of filesAt(path).filter((name) => DATA_FILE.test(name))) {
    unread++;
    attempt(() => {
      const source = read(file);
      unread--;
      // Edits that are no risk specification's belong to a faulty attack, which must not be passed over in silence.
      const edits = isObject(source.value) && "malicious" in source.value && !("layer" in source.value);
      if (file === path || edits || isAttackSpec(source.value)) sources.push(source);
    });
  }
  if (sources.length + unread > 0) return sources;
  const fix = "An attack is a YAML or JSON file with an id, an owasp id, a fix and malicious edits.";
  throw new InputError([{ file: path, message: "There is no attack here.", fix }]);
}

function loadAll(paths: readonly string[], read: (file: string) => Source): AttackSpec[] {
  const problems: Problem[] = [];
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
    }
  };
  const sources = new Map<string, Source>();
  for (const path of paths) {
    attempt(() => {
      for (const source of attacksAt(path, read, attempt)) sources.set(realpathSync(source.file), source);
    });
  }
  const loaded = new Map<string, { attack: AttackSpec; file: string }>();
  for (const source of sources.values()) {
    attempt(() => {
      const attack = loadAttackSpec(source);
      const twin = loaded.get(attack.id);
      if (!twin) return void loaded.set(attack.id, { attack, file: source.file });
      const message = `${twin.file} also defines "${attack.id}".`;
      throw refuse(source, [{ path: ["id"], message, fix: "Give one of them another id." }]);
    });
  }
  if (problems.length > 0) throw new InputError(problems);
  return [...loaded.values()].map(({ attack }) => attack);
}

let builtIn: AttackSpec[] | undefined;

/** The built-in attacks, with those in the given files and folders. One with a built-in's id replaces it. */
export function loadAttacks(include: readonly string[] = []): AttackSpec[] {
  builtIn ??= loadAll([ATTACK_FOLDER], preparsedReader()).sort((left, right) => byCodeUnit(left.id, right.id));
  return [...new Map([...builtIn, ...loadAll(include, readSource)].map((attack) => [attack.id, attack])).values()];
}
