import type { Manifest } from "../store/manifest.ts";
import { flagOf } from "./options.ts";

/** The agents' label names these, or each figure does. */
const TOLD_ELSEWHERE = ["agents", "seed", "guard", "policyCoverage", "guardFails"];

/** What besides the agents decided a run's figures. It goes on each page, chart and export. */
export function settingsNote({ options, seed, patches, withheld = [] }: Manifest): string {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    if (TOLD_ELSEWHERE.includes(name) || value === false || (name === "repeat" && value === 1)) return [];
    // What a folder may not supply names an address or a program, and an older folder does not say which those are.
    if (withheld.includes(name) || JSON.stringify(value).includes("://")) return [];
    if (value === true) return flagOf(name);
    const words = [value].flat().map((one) => (typeof one === "string" ? one : JSON.stringify(one)));
    return `${flagOf(name)} ${words.join(",")}`;
  });
  const patched = patches.length > 0 ? ` Protocol patches: ${patches.join(", ")}.` : "";
  return `Settings: ${[`--seed ${seed}`, ...flags].join(" ")}.${patched}`;
}
