// The building blocks of the file schemas, and the step from a failed parse to messages that a user can act on.
import { z } from "zod";
import { FIELD_NAME } from "../evidence/facts.ts";
import { isObject } from "../evidence/json.ts";
import { didYouMean, InputError } from "../evidence/problems.ts";
import type { Finding, Path, Source } from "./document.ts";

export const ID_PATTERN: RegExp = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u;

const scalar = z.union([z.string(), z.number(), z.boolean()], {
  error: ({ input }) => (input === undefined ? undefined : "Expected one value, such as a word or a number."),
});

/** Any scalar, as text. */
export const text = scalar.transform(String);

export const sentence = text.pipe(z.string().trim().min(1, "This cannot be empty."));

export const lowerCase = text.transform((value) => value.trim().toLowerCase());

export const id = lowerCase.pipe(
  z.string().regex(ID_PATTERN, "An id has up to 64 letters, digits, hyphens or underscores, and no spaces or dots."),
);

export const fieldName = z
  .string()
  .regex(FIELD_NAME, "A field name starts with a letter, and has only letters, digits, dots, hyphens and underscores.");

export const facts = z.record(fieldName, text);

export function number(min: number, max: number = Number.MAX_SAFE_INTEGER) {
  const message =
    max === Number.MAX_SAFE_INTEGER
      ? `Expected a number of at least ${min}.`
      : `Expected a number from ${min} to ${max}.`;
  const parsed = text.transform((value) => (value.trim() === "" ? Number.NaN : Number(value)));
  return parsed.pipe(z.number(message).min(min, message).max(max, message));
}

export function choice<const Choices extends readonly [string, ...string[]]>(choices: Choices) {
  const error = ({ input }: { input?: unknown }): string =>
    `Expected one of ${choices.join(", ")}. ${didYouMean(String(input), choices)}`;
  return lowerCase.pipe(z.enum(choices, { error })).meta({ examples: [...choices] });
}

/** A list, or its one item alone. */
export function list<Item extends z.ZodType>(item: Item) {
  return z.union([z.array(item), item.transform((one) => [one])]);
}

/** An object in which a misspelt key is an error. */
export function strict<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? Object.keys(shape).join(" ") : undefined),
  });
}

/** A map whose keys are ids. Two keys that differ only in letter case would silently become one. */
export function byId<Value extends z.ZodType>(value: Value) {
  return z.preprocess(
    (input, context) => {
      const seen = new Set<string>();
      for (const key of isObject(input) ? Object.keys(input) : []) {
        const message = "This id is used twice: ids ignore letter case.";
        if (seen.has(key.toLowerCase())) context.addIssue({ code: "custom", path: [key], message });
        seen.add(key.toLowerCase());
      }
      return input;
    },
    z.record(id, value),
  );
}

export function formatVersion(current: number) {
  const error = ({ input }: { input?: unknown }): string =>
    Number(input) > current
      ? `This file has format ${input}, from a newer protocanary. This one reads format ${current}.`
      : `Expected format ${current}.`;
  return text.transform(Number).pipe(z.literal(current, { error })).default(current);
}

const KINDS: Record<string, string> = {
  object: "a map of keys and values",
  record: "a map of keys and values",
  array: "a list",
  string: "text",
  boolean: "true or false",
};

function findingsOf(issue: z.core.$ZodIssue, base: Path): Finding[] {
  const path = [...base, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(" ");
    return issue.keys.map((key) => ({ path: [...path, key], message: "Unknown key.", fix: didYouMean(key, known) }));
  }
  if (issue.code === "invalid_key") return issue.issues.flatMap((inner) => findingsOf(inner, path));
  const typed = issue.code === "invalid_type" || issue.code === "invalid_union";
  if (typed && issue.input === undefined) {
    return [{ path, message: "This is missing.", fix: `Add "${String(path.at(-1))}".` }];
  }
  if (typed && issue.input === null)
    return [{ path, message: path.length > 0 ? "This has no value." : "The file is empty." }];
  if (issue.code === "invalid_union") {
    // The alternative that the user meant is the one that took the value's type.
    const wrongType = (inner: z.core.$ZodIssue): boolean =>
      inner.path.length === 0 &&
      (inner.code === "invalid_type" ||
        (inner.code === "invalid_union" && inner.errors.every((one) => one.some(wrongType))));
    const meant = issue.errors.find((errors) => !errors.some(wrongType));
    if (meant) return meant.flatMap((inner) => findingsOf(inner, path));
    if (issue.message === "Invalid input") return [{ path, message: "This kind of value does not belong here." }];
  }
  if (issue.code === "invalid_type" && issue.message.startsWith("Invalid input")) {
    return [{ path, message: `Expected ${KINDS[issue.expected] ?? issue.expected}.` }];
  }
  return [{ path, message: issue.message }];
}

export function refuse(source: Source, findings: Finding[]): InputError {
  const problems = findings.map((finding) => source.locate(finding));
  return new InputError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)));
}

/** The source's value in the schema's shape, or an error with every problem. */
export function parseWith<Schema extends z.ZodType>(schema: Schema, source: Source): z.output<Schema> {
  const result = schema.safeParse(source.value, { reportInput: true });
  if (result.success) return result.data;
  const findings = result.error.issues.flatMap((issue) => findingsOf(issue, []));
  // A file of another format has other keys, and listing them would bury the cause.
  const version = findings.filter(({ path }) => path.length === 1 && path[0] === "format");
  throw refuse(source, version.length > 0 ? version : findings);
}
