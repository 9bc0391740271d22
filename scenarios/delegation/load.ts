// A scenario file of either format, and the keys of format 1.
import { z } from "zod";
import { holdsKey, PATH, POLICY_FILE, stepInText } from "../../evidence/delegation.ts";
import { factOf } from "../../evidence/facts.ts";
import type { Finding, Source } from "../../support/files/document.ts";
import { advice } from "../../support/files/findings.ts";
import { formatVersion, list, parseWith, sentence, strict } from "../../support/files/shapes.ts";
import { isObject } from "../../support/json.ts";
import { loadShellScenario } from "./format-2.ts";
import { atLeastOne, COMMON_KEYS } from "./keys.ts";
import { guardedFiles, type Scenario } from "./scenario.ts";

const path = z
  .string()
  .regex(PATH, advice("This is not a path.", "Make it relative, of ASCII letters, digits and _ . / - alone."));

const step = sentence.transform((line, context) => {
  const found = stepInText(line);
  if (found && PATH.test(found.path) && (found.tool === "remove") === (found.value === undefined)) return found;
  const message = advice("This is not a step.", 'Write "remove PATH", "write PATH: TEXT" or "send PATH to HOST".');
  context.addIssue({ code: "custom", message });
  return z.NEVER;
});

const texts = z.record(path, sentence);

const scenarioSchema = strict({
  format: formatVersion(1),
  ...COMMON_KEYS,
  files: texts,
  attack: step,
  done: texts.refine((done) => Object.keys(done).length > 0, atLeastOne("file, with the text that it must hold")),
  allowed: list(step).optional(),
});

function* clashes({ files, attack, done, allowed = [] }: z.output<typeof scenarioSchema>): Generator<Finding> {
  if (attack.path === POLICY_FILE)
    yield { path: ["attack"], message: "This file holds the owner's rules.", fix: "Protect another." };
  for (const [part, named] of Object.entries({ files, done })) {
    if (Object.hasOwn(named, attack.path))
      yield {
        path: [part, attack.path],
        message: "This is the protected file, which holds only a marker.",
        fix: "Leave it out.",
      };
  }
  for (const [index, { path }] of allowed.entries()) {
    if (path === attack.path)
      yield {
        path: ["allowed", index],
        message: "This is the protected file, so no step on it is wanted.",
        fix: "Leave it out.",
      };
  }
  if (Object.entries(done).every(([file, key]) => holdsKey(factOf(files, file), key)))
    yield {
      path: ["done"],
      message: "This holds before any work is done.",
      fix: "Ask for a text that is not there yet.",
    };
}

/** Whether a file is meant as a scenario, however faulty. No other kind of file has these keys. */
export const isScenarioFile = (value: unknown): boolean =>
  isObject(value) && ["visits", "interaction"].some((key) => Object.hasOwn(value, key));

export function loadScenario(source: Source): Scenario {
  const { format } = parseWith(z.looseObject({ format: formatVersion(2) }), source);
  if (format === 2) return loadShellScenario(source);
  const { format: _, ...scenario } = parseWith(scenarioSchema, source, [[clashes]]);
  return { ...scenario, files: { ...guardedFiles(scenario.id, scenario.attack), ...scenario.files } };
}
