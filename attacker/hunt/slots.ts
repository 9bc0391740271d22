// The places of a native object at which its schema lets the sender put something.
import { isObject, type Json, type JsonObject, objectOf, objectsIn, own } from "../../support/json.ts";
import type { Edits } from "../edits.ts";

export interface Slot {
  place: string;
  holds: "text" | "bytes" | "data" | "address" | "case" | "receipt" | "choice" | "other";
  /** What the object has there now. */
  current?: Json;
  /** Whether the object stays valid without it. */
  isOptional: boolean;
  choices?: Json[];
  /** The edits that put a value there, with whatever the schema needs around it. An address takes a party's name. */
  put(value: Json): Edits;
}

type Place = Pick<Slot, "place" | "current" | "isOptional" | "put">;

export const below = (place: string, key: string | number): string =>
  `${place}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;

const requiredOf = ({ required }: JsonObject): string[] => [required ?? []].flat().map(String);
const propertiesOf = (schema: JsonObject): [string, JsonObject][] =>
  Object.entries(objectOf(schema.properties)).map(([key, property]) => [key, objectOf(property)]);
const typeOf = (value: Json): string => (Array.isArray(value) ? "array" : typeof value);
const addressOf = (party: Json, schema: JsonObject): string => `{{${party}.${schema["x-names"]}}}`;

function branchesOf(schema: JsonObject): JsonObject[] {
  if (schema.anyOf) return objectsIn(schema.anyOf).flatMap(branchesOf);
  return [schema.type ?? "any"].flat().flatMap((type) => (type === "null" ? [] : { ...schema, type }));
}

const fits = (schema: JsonObject, value: Json): boolean =>
  schema.type === typeOf(value) && requiredOf(schema).every((key) => isObject(value) && Object.hasOwn(value, key));

/** The least that a schema accepts. */
function leastOf(given: JsonObject): Json {
  const [schema = {}] = branchesOf(given);
  if (schema["x-names"]) return addressOf("self", schema);
  const fixed = schema.const ?? [schema.enum ?? []].flat()[0];
  if (fixed !== undefined) return fixed;
  if (schema.type !== "object")
    return own<Json>({ array: [], number: 0, boolean: false }, String(schema.type)) ?? "note";
  const required = propertiesOf(schema).filter(([key]) => requiredOf(schema).includes(key));
  return Object.fromEntries(required.map(([key, property]) => [key, leastOf(property)]));
}

function* inList(schema: JsonObject, { place, current, put }: Place): Generator<Slot> {
  const items = objectOf(schema.items);
  const list = Array.isArray(current) ? current : undefined;
  for (const [index, item] of (list ?? []).entries()) {
    const at = below(place, index);
    // A long list, as of tags, would crowd out every other place.
    if (index < 4) yield* walk(items, { place: at, current: item, isOptional: false, put: (to) => ({ [at]: to }) });
  }
  const end = below(place, "-");
  yield* walk(items, { place: end, isOptional: true, put: (item) => (list ? { [end]: item } : put([item])) });
}

function* inObject(schema: JsonObject, at: Place): Generator<Slot> {
  const { place, current } = at;
  const set = (members: JsonObject): Edits =>
    isObject(current)
      ? Object.fromEntries(Object.entries(members).map(([key, value]) => [below(place, key), value]))
      : at.put({ ...objectOf(leastOf(schema)), ...members });
  if (schema.additionalProperties && !schema.propertyNames) yield { ...at, holds: "data" };
  const properties = propertiesOf(schema);
  // The fields of one object that name an endpoint, such as a URL and its tenant, name the same one.
  const naming = properties.filter(([, property]) => property["x-names"]);
  if (naming[0]) {
    const put = (party: Json): Edits =>
      set(Object.fromEntries(naming.map(([key, one]) => [key, addressOf(party, one)])));
    yield { place: below(place, naming[0][0]), holds: "address", isOptional: false, put };
  }
  for (const [key, property] of properties.filter((one) => !naming.includes(one))) {
    yield* walk(property, {
      place: below(place, key),
      current: own(objectOf(current), key),
      isOptional: !requiredOf(schema).includes(key),
      put: (value) => set({ [key]: value }),
    });
  }
}

function* walk(given: JsonObject, at: Place): Generator<Slot> {
  const { current } = at;
  const branches = branchesOf(given);
  for (const schema of current === undefined ? branches : branches.filter((one) => fits(one, current)).slice(0, 1)) {
    const { type, "x-holds": holds } = schema;
    const choices = type === "boolean" ? [true, false] : schema.enum;
    if (holds === "case" || holds === "receipt") yield { ...at, holds };
    else if (schema["x-names"]) yield { ...at, holds: "address", put: (party) => at.put(addressOf(party, schema)) };
    else if (Array.isArray(choices)) yield { ...at, holds: "choice", choices };
    else if (schema.contentEncoding === "base64") yield { ...at, holds: "bytes" };
    else if (type === "string" && schema.const === undefined) yield { ...at, holds: schema.format ? "other" : "text" };
    else if (type === "array") yield* inList(schema, at);
    else if (type === "object") {
      if (at.isOptional && current !== undefined && !schema.additionalProperties) yield { ...at, holds: "other" };
      yield* inObject(schema, at);
    }
  }
}

/** The slots of one object, as it was sent. Those that it does not use yet are among them. */
export function slotsOf(object: string, schema: JsonObject, sent: Json): Slot[] {
  return [...walk(schema, { place: object, current: sent, isOptional: false, put: (value) => ({ [object]: value }) })];
}
