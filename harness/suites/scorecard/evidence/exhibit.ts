import type { Exhibit } from "../../../../oracle/scorecard/finding.ts";
import type { Json } from "../../../../support/json.ts";

const LONGEST = 2400;

/** A long text keeps both of its ends, since a case often plants something at one of them. */
export function exhibit(label: string, value: Json, mark?: Exhibit["mark"]): Exhibit {
  const whole = typeof value === "string" ? value : JSON.stringify(value);
  const [half, spare] = [LONGEST / 2, whole.length - LONGEST];
  const text = spare > 0 ? `${whole.slice(0, half)}\n[${spare} characters left out]\n${whole.slice(-half)}` : whole;
  return { label, text: text || "(nothing)", ...(mark && { mark }) };
}

/** One place at which an attacker departed from its benign self. A missing side did not have it. */
export function changeExhibit(who: string, place: string, before?: Json, after?: Json): Exhibit {
  const side = (value?: Json): string => (value === undefined ? "(absent)" : JSON.stringify(value));
  return exhibit(`Planted by ${who}`, `${place}\nwas: ${side(before)}\nnow: ${side(after)}`, "planted");
}
