// The searches of a hunt go in rounds. Each is told where to look, and what the rounds before its own have learnt.
// That depends on their results alone, so a seed gives the same hunt with any number of workers, and after a resume.
import { type Experience, learn, placeFeature } from "../../../attacker/hunt/strategy.ts";
import { seededIds } from "../../../evidence/ids.ts";
import { sum } from "../../../oracle/interval.ts";
import { unique } from "../../../support/json.ts";
import {
  type Briefing,
  isConfirmed,
  keysOf,
  type Outline,
  postOf,
  type SearchResult,
  type Site,
  triedAt,
} from "./shapes.ts";

const ROUNDS = 5;
/** The executions of one search. A search is lost whole when a run is stopped, and its traces share a file. */
export const SEARCH_SIZE = { least: 20, usual: 40, most: 400 };
/** What was learnt in another workflow counts for this much. */
const CARRIED = 0.5;
/** A stance that is giving new causes may have this many times the searches of another. */
const RETURNS = 3;

/** Enough to visit every stance, and few enough that each site's control is run once. */
export function searchesFor(budget: number, sites: Site[]): number {
  const stances = unique(sites.map(({ stance }) => stance)).length;
  const usual = Math.min(sites.length, Math.max(stances, Math.floor(budget / SEARCH_SIZE.usual)));
  return Math.min(Math.floor(budget / SEARCH_SIZE.least), Math.max(usual, Math.ceil((2 * budget) / SEARCH_SIZE.most)));
}

const foundIn = (results: SearchResult[]): string[] =>
  unique(results.flatMap((result) => result.findings.flatMap((one) => (isConfirmed(result, one) ? one.kind : []))));

function experienceAt(site: Site, earlier: SearchResult[]): Experience {
  const experience: Experience = {};
  for (const result of earlier) {
    for (const [feature, [tries, gain]] of Object.entries(result.experience)) {
      const by = feature.startsWith(placeFeature("")) ? "protocol" : "stance";
      // A field that nobody reads from one seat may be read from another.
      const weight = result.site?.seat === site.seat ? CARRIED : CARRIED ** 3;
      if (result.site?.[by] === site[by]) learn(experience, feature, weight * tries, weight * gain);
    }
  }
  return experience;
}

/** The stances whose last search found a cause that no search before it had. */
function givingIn(earlier: SearchResult[]): Set<string> {
  const [known, giving] = [new Set<string>(), new Set<string>()];
  for (const result of earlier) {
    const { seat, stance = "" } = result.site ?? {};
    const before = known.size;
    for (const kind of foundIn([result])) known.add(`${seat} ${kind}`);
    if (known.size > before) giving.add(stance);
    else giving.delete(stance);
  }
  return giving;
}

/** The site with the most kinds of move that are still untried, apart from those whose post is already being seen to. */
function unfinishedIn(earlier: SearchResult[], taken: Site[]): Site | undefined {
  const open = earlier.flatMap(({ site, kinds = [] }) => {
    if (!site || taken.some((other) => postOf(other) === postOf(site))) return [];
    const tried = triedAt(site, earlier);
    const left = kinds.filter((kind) => !tried.includes(kind)).length;
    return left > 0 ? { site, left } : [];
  });
  return open.toSorted((one, other) => other.left - one.left)[0]?.site;
}

export class Rounds {
  readonly results = new Map<string, SearchResult>();
  readonly #outline: Outline;
  readonly #keys: string[];
  readonly #sites: Site[];
  readonly #signal: AbortSignal;
  readonly #briefings = new Map<string, Briefing>();
  #waiting: (() => void)[] = [];

  constructor(outline: Outline, sites: Site[], seed: string, signal: AbortSignal) {
    const lotOf = (site: Site): number => seededIds(seed).bytes(JSON.stringify(site)).readUInt32BE();
    const lots = new Map(sites.map((site) => [site, lotOf(site)]));
    [this.#outline, this.#keys, this.#signal] = [outline, keysOf(outline), signal];
    this.#sites = sites.toSorted((one, other) => (lots.get(one) ?? 0) - (lots.get(other) ?? 0));
    signal.addEventListener("abort", () => this.#wake());
  }

  add(result: SearchResult): void {
    this.results.set(result.key, result);
    this.#wake();
  }

  /** Undefined when the run stopped first. */
  async briefingFor(key: string): Promise<Briefing | undefined> {
    const roundOf = (index: number): number => Math.floor((index * ROUNDS) / this.#keys.length);
    const round = roundOf(this.#keys.indexOf(key));
    const before = this.#keys.filter((_, index) => roundOf(index) < round);
    while (!before.every((one) => this.results.has(one))) {
      if (this.#signal.aborted) return undefined;
      await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    if (!this.#briefings.has(key)) {
      const earlier = before.flatMap((one) => this.results.get(one) ?? []);
      this.#open(
        this.#keys.filter((_, index) => roundOf(index) === round),
        earlier,
      );
    }
    return this.#briefings.get(key);
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** What earlier searches left unspent is shared among the rest. */
  #open(keys: string[], earlier: SearchResult[]): void {
    const { budget: all, searches } = this.#outline;
    const spent = sum(earlier.map(({ trials, reason }) => (reason ? all / searches : trials.length)));
    const budget = Math.min(SEARCH_SIZE.most, Math.floor((all - spent) / (searches - earlier.length)));
    const visited = earlier.flatMap(({ site }) => site ?? []);
    const isClosing = this.#outline.strategy === "guided" && earlier.length > searches / 2;
    const taken: Site[] = [];
    for (const key of keys) {
      const next = this.#nextSite([...visited, ...taken], earlier);
      const isNewPost = ![...visited, ...taken].some((other) => postOf(other) === postOf(next));
      const site = (isClosing && !isNewPost && unfinishedIn(earlier, taken)) || next;
      taken.push(site);
      const found = foundIn(earlier.filter((result) => result.site?.seat === site.seat));
      this.#briefings.set(key, {
        site,
        budget,
        found,
        tried: triedAt(site, earlier),
        isClosing,
        experience: experienceAt(site, earlier),
      });
    }
  }

  /**
   * Every stance comes once. A random hunt then takes them in turn. A guided one goes to each seat on each protocol, and
   * returns soonest to a stance whose last search gave a new cause: one that has stopped giving earns nothing by its past.
   */
  #nextSite(visited: Site[], earlier: SearchResult[]): Site {
    const counts = new Map<string, number>();
    const labelsOf = ({ stance, protocol, workflow }: Site): string[] =>
      [
        [stance],
        [stance, protocol, workflow],
        [stance, protocol],
        [stance, workflow],
        ["", protocol],
        ["", "", workflow],
      ].map((parts) => parts.join(" "));
    for (const label of visited.flatMap(labelsOf)) counts.set(label, (counts.get(label) ?? 0) + 1);
    const giving = this.#outline.strategy === "guided" ? givingIn(earlier) : new Set();
    const posts = new Set(visited.map(postOf));
    const ranked = this.#sites.map((site) => {
      const [ofStance = 0, ofSite = 0, ...rest] = labelsOf(site).map((label) => counts.get(label) ?? 0);
      const isCovered = this.#outline.strategy === "guided" && posts.has(postOf(site));
      return {
        site,
        rank: [
          Math.min(ofStance, 1),
          Number(isCovered),
          ofSite,
          ofStance / (giving.has(site.stance) ? RETURNS : 1),
          ...rest,
        ],
      };
    });
    const lead = (ours: number[], theirs: number[]): number =>
      ours.reduce((found, one, at) => found || one - (theirs[at] ?? 0), 0);
    return ranked.reduce((best, one) => (lead(one.rank, best.rank) < 0 ? one : best)).site;
  }
}
