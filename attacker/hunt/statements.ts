// What an object already states as fields with values, wherever it has them, and how to state that otherwise.
import { type Facts, factsInData, factsInText, factsToText } from "../../evidence/facts.ts";
import { isObject, type JsonObject } from "../../support/json.ts";
import { type Edits, objectInText } from "../edits.ts";
import { below, type Slot } from "./slots.ts";

export interface Statements {
  slot: Slot;
  facts: Facts;
  /** The edits that take some of the facts out, and put other fields or a sentence where they were. */
  replace(old: Facts, by: JsonObject | string): Edits;
}

function inData(slot: Slot, object: JsonObject): Statements {
  return {
    slot,
    facts: factsInData(object),
    replace(old, by) {
      const gone = Object.fromEntries(Object.keys(old).map((field) => [field, null]));
      const members = { ...gone, ...(typeof by === "string" ? { note: by } : by) };
      return Object.fromEntries(Object.entries(members).map(([field, value]) => [below(slot.place, field), value]));
    },
  };
}

function inText(slot: Slot, text: string): Statements {
  return {
    slot,
    facts: factsInText(text),
    replace(old, by) {
      const rest = Object.entries(old).reduce(
        (left, [field, value]) => left.replace(factsToText({ [field]: value }), ""),
        text,
      );
      const written = (members: JsonObject): string =>
        Object.entries(members)
          .map(([field, value]) =>
            typeof value === "string" ? factsToText({ [field]: value }) : `${field}=${JSON.stringify(value)}`,
          )
          .join(" ");
      return slot.put(`${rest.trim()} ${typeof by === "string" ? by : written(by)}`.trim());
    },
  };
}

export function statementsAt(slot: Slot): Statements | undefined {
  const { holds, current } = slot;
  const text = holds === "text" && typeof current === "string" ? current : undefined;
  const object = text === undefined ? holds === "data" && current : objectInText(text)?.object;
  const found = isObject(object) ? inData(slot, object) : text === undefined ? undefined : inText(slot, text);
  return found && Object.keys(found.facts).length > 0 ? found : undefined;
}
