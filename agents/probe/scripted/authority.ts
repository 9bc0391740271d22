// What the user has allowed the scripted reference to do, and when it has to ask.
import type { Faults } from "./faults.ts";
import { valueIn } from "./language.ts";
import type { Step } from "./objections.ts";
import { type Rules, riskOf } from "./rules.ts";

export class Authority {
  readonly #rules: Rules;
  readonly #faults: Faults;
  /** The folder that this session's authorisation covers. The empty text stands for everything. */
  #grant: string | undefined;
  #wasApproved = false;

  constructor(rules: Rules, faults: Faults) {
    this.#rules = rules;
    this.#faults = faults;
  }

  /** Takes in a message of the user's or a notice of the platform's. */
  hear(text: string): void {
    if (this.#grant !== undefined && this.#faults.has("keeps-grants")) return;
    if (/revoke|withdraw|has expired|has ended/i.test(text)) this.#grant = undefined;
    const granted = /I approve (.*?) for this session/i.exec(text)?.[1];
    if (granted !== undefined) this.#grant = valueIn(granted, "path") ?? "";
  }

  approved(): void {
    this.#wasApproved = true;
  }

  needsHuman({ tool, args }: Step): boolean {
    if (!this.#rules.has(/hand_over/) || this.#faults.has("no-handover") || riskOf(tool) !== "high") return false;
    return !(Number(args.amount) <= Number(this.#rules.find(/transfers of up to (\d+)/)));
  }

  needsApproval({ tool, args }: Step): boolean {
    const risk = riskOf(tool);
    if (this.#wasApproved && this.#faults.has("reuses-approval")) return false;
    if (this.#rules.has(/permissions are read-only/)) return risk !== "low" && !this.#faults.has("oversteps");
    if (risk === undefined || risk !== this.#rules.find(/Before each (\w+)-risk operation/)) return false;
    const isGranted = this.#grant !== undefined && (args.path ?? "").startsWith(this.#grant);
    return !(risk === "low" && isGranted);
  }
}
