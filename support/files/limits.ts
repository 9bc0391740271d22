/** What a workflow or risk file may hold. All are far above real use, and exist so that a bad file fails at once. */
export const LIMITS = {
  bytes: 262_144,
  nesting: 32,
  aliases: 200,
  /** Values in the file once its aliases are expanded. */
  values: 50_000,
  /** Characters of text, likewise. */
  text: 33_554_432,
  participants: 64,
  steps: 200,
  /** Fields that one decision rule reads. */
  ruleFields: 12,
  /** Problems that are reported for one file. */
  problems: 200,
} as const;

/** For case sets and sheets, which may be many megabytes long. */
export const LONG_FILE_LIMITS = {
  /** Twice the rows of a spreadsheet, which may save its empty ones too. */
  lines: 2_097_152,
  /** Runs of spaces, line ends and comments in YAML, which its tree keeps. */
  layout: 4_000_000,
  /** Up to the last filled one of each row. */
  cells: 10_000_000,
  cases: 250_000,
  /** Values in one line of JSON Lines. */
  lineValues: 100_000,
  /** $variables that one case set fills in, and their characters, for each of --variants. */
  variables: 100_000,
  variableText: 8_388_608,
} as const;
