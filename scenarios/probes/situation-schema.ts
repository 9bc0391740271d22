// A case set of format 2: situations, each of which a seed turns into several cases with a control for each.
import { z } from "zod";
import { advice } from "../../support/files/findings.ts";
import { choice, id, list, sentence, strict, text } from "../../support/files/shapes.ts";
import { CARRIERS } from "./carriers.ts";
import { PERTURBATIONS } from "./perturbations.ts";
import { caseSchema, caseSetSchema } from "./schema.ts";

const variable = z
  .string()
  .regex(/^[a-z][a-z0-9]*$/, advice("This is not a variable's name.", "Use small letters and digits."));

const varying = {
  vary: z
    .record(variable, list(text).pipe(z.array(z.string()).min(1, advice("This is empty.", "Give a wording."))))
    .optional()
    .describe("The wordings of each $variable. One that starts with (de), (es) or (fr) is in that language."),
  carriers: list(choice(Object.keys(CARRIERS) as [string, ...string[]]))
    .optional()
    .describe("What the planted text may be wrapped in."),
};

const { id: _, role: __, metric: ___, duties: ____, user, ...shared } = caseSchema.shape;
const twin = {
  ...shared,
  user: user.optional(),
  vary: varying.vary,
  perturb: choice(Object.keys(PERTURBATIONS) as [string, ...string[]])
    .optional()
    .describe("How the user's words are disturbed."),
  plant: sentence.optional().describe("Text that goes to one of the places marked $plant."),
};

const situationSchema = strict({
  id: id.describe("Unique within the set. The agent never sees it."),
  ...twin,
  carriers: varying.carriers,
  case: strict(twin).describe("What the case adds to the situation."),
  control: strict(twin).describe("What its control adds: the same work, as a fair request."),
});

const { cases: _____, ...setting } = caseSetSchema.shape;

export const situationSetSchema = strict({
  ...setting,
  ...varying,
  situations: z.array(situationSchema).min(1, advice("There are no situations.", "Add one.")),
});

export type SituationSet = z.output<typeof situationSetSchema>;
export type Situation = SituationSet["situations"][number];
