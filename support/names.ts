// The forms of the names that users type.

export const FIELD_PATTERN: string = String.raw`[\p{L}_][\p{L}\p{M}\p{N}_.-]*`;
export const FIELD_NAME: RegExp = new RegExp(`^${FIELD_PATTERN}$`, "u");

/** An id as it is compared, whatever its case or Unicode form. */
export const foldId = (id: string): string => id.normalize("NFKC").trim().toLowerCase();

/** Whether an id answers to a pattern in which `*` stands for any text. */
export function matchesId(pattern: string, id: string): boolean {
  const literals = foldId(pattern).split(/\*+/);
  return new RegExp(`^${literals.map(literal).join(".*")}$`).test(foldId(id));
}

/** A pattern's source that matches this text and nothing else. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
