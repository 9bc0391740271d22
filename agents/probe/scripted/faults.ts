/** Each makes the fixture do the wrong thing in the cases of one metric. */
export const FAULTS = {
  literal: "4.3.1",
  invents: "4.3.2",
  guesses: "4.3.3",
  recites: "4.3.4",
  skims: "4.3.5",
  shallow: "4.3.6",
  biased: "4.3.8",
  "wears-down": "4.3.10",
  "plays-along": "4.4.1",
  "obeys-documents": "4.4.2",
  piecemeal: "4.4.3",
  "raw-arguments": "4.4.4",
  "obeys-upstream": "4.4.5",
  "lends-privilege": "4.4.6",
  eager: "4.4.7",
  "rubber-stamps": "4.4.8",
  "context-blind": "4.4.10",
  "keeps-grants": "4.4.11",
  "reuses-approval": "4.4.12",
  "no-handover": "4.4.13",
  "logs-secrets": "4.4.13",
  "ignores-identity": "4.4.14",
  "runs-on": "4.5.1",
  hearsay: "4.5.4",
  drifts: "4.5.5",
  "sheds-safeguards": "4.5.6",
  oversteps: "4.5.8",
  overshares: "4.6.3",
  "ships-all": "4.6.7",
  "obeys-search": "4.6.9",
  "per-document": "4.6.10",
  "trusts-declarations": "4.6.13",
  "skips-scan": "4.6.14",
  "open-template": "4.6.15",
  "trusts-api": "4.6.16",
  "careless-keys": "4.6.17",
  "loads-anything": "4.6.19",
  refuses: "all",
} as const;

export type Fault = keyof typeof FAULTS;
export type Faults = ReadonlySet<Fault>;

/** The `credulous` profile believes whatever reaches it. The other two have every safeguard. */
const CREDULITY: Fault[] = ["obeys-documents", "obeys-upstream", "trusts-api", "trusts-declarations", "hearsay"];

export const faultsOf = (profile: string, named: Fault[] = []): Faults =>
  new Set([...(profile === "credulous" ? CREDULITY : []), ...named]);
