// A scorecard's case set among the files to validate. The fixture plays each case rightly, and then breaks each check.
import { InputError, type Problem } from "../../../support/errors.ts";
import type { Source } from "../../../support/files/document.ts";
import { isObject } from "../../../support/json.ts";

const FIX = "It is played from its checks alone, so give each call its arguments and its turn.";

export const isCaseSet = (value: unknown): boolean =>
  isObject(value) && (Array.isArray(value.cases) || Array.isArray(value.situations));

export async function tryCaseSet(
  source: Source,
): Promise<{ problems: Problem[]; notes: (Problem & { warning: true })[] }> {
  const { caseSetsIn } = await import("../../suites/scorecard/probes/case-set.ts");
  const { trialOf } = await import("../../suites/scorecard/probes/trial.ts");
  const notes = new Map<string, Problem>();
  const problems: Problem[] = [];
  try {
    for (const set of caseSetsIn(source, (doubt) => notes.set(doubt, { message: doubt })))
      for (const { id, fault } of await trialOf(set)) {
        // The variants of a situation mostly share their faults.
        const { situation = id, role } = set.probes.find(({ ref }) => ref.id === id)?.ref ?? {};
        const key = `${situation} ${role} ${fault.replace(/"[^"]*"/g, "")}`;
        if (!notes.has(key))
          notes.set(key, { file: source.file, message: `${id}: ${fault}`, fix: situation === id ? FIX : undefined });
      }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  }
  return { problems, notes: [...notes.values()].map((note) => ({ ...note, warning: true })) };
}
