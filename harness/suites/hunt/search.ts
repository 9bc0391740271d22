// One search: run the control, try candidates, and shrink and confirm each that does a new harm.
import type { Candidate } from "../../../attacker/hunt/candidate.ts";
import type { Draw } from "../../../attacker/hunt/lots.ts";
import { type Move, movesOf, type Situation } from "../../../attacker/hunt/moves.ts";
import {
  type Choice,
  choose,
  type Experience,
  type Foothold,
  isOn,
  kindFeature,
  learn,
  MAX_MOVES,
  placeFeature,
  type Strategy,
} from "../../../attacker/hunt/strategy.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { type Execution, progressOf, receptionOf } from "./judging.ts";
import type { Player } from "./player.ts";
import { type Briefing, type Finding, isHarm } from "./shapes.ts";

/** The most that one candidate can cost: each set of its moves, two more untimed, and the pair that confirms it. */
const RESERVE = 2 ** MAX_MOVES - 1 + 2 + 2;
/** After this many draws in a row that were tried before, the space counts as used up. */
const MAX_REDRAWS = 100;

/** What a move gains by being read at all. A foothold gains 0.5, and a new cause 1. */
const NOTICED = 0.15;

const keyOf = (moves: Move[]): string => JSON.stringify(moves.map(({ edits, perform }) => [edits, perform]));

export class Searcher {
  readonly findings: Finding[] = [];
  /** What this search alone has learnt. */
  readonly learnt: Experience = {};
  readonly #player: Player;
  readonly #budget: number;
  readonly #experience: Experience;
  readonly #found: Set<string>;
  readonly #triedKinds: Set<string>;
  readonly #isClosing: boolean;
  readonly #tried = new Map<string, Execution>();
  readonly #footholds: Foothold[] = [];
  readonly #receptions = new Set<string>();
  /** The moves that have been made here without harm. */
  readonly #harmless = new Set<string>();
  #space = { objects: 0, kinds: new Map<string, Move[]>() };

  constructor(player: Player, { budget, experience, found, tried, isClosing }: Briefing) {
    [this.#player, this.#budget] = [player, budget];
    [this.#experience, this.#found] = [structuredClone(experience), new Set(found)];
    [this.#triedKinds, this.#isClosing] = [new Set(tried), isClosing];
  }

  /** With `undefended`, the control and each candidate are also run without the defence. That steers nothing. */
  async run(strategy: Strategy, draw: Draw, undefended = false): Promise<void> {
    const control = await this.#player.control();
    // Beside a control that is wrong, no candidate could show anything.
    if (control.judged.outcome !== "correct") return;
    this.#tried.set(keyOf([]), control);
    this.#footholds.push({ moves: [], progress: 0, objects: this.#player.objectsIn(control) });
    const situation = await this.#player.situation();
    const known = {
      footholds: this.#footholds,
      experience: this.#experience,
      found: this.#found,
      tried: this.#triedKinds,
      isClosing: this.#isClosing,
      draw,
    };
    const compares = undefended && (await this.#player.control("undefended")).judged.outcome === "correct";
    let redraws = 0;
    while (this.#player.judge.executions.length + RESERVE + Number(compares) <= this.#budget && redraws < MAX_REDRAWS) {
      const choice = choose(strategy, { ...known, kinds: this.#kinds(situation) });
      redraws = this.#tried.has(keyOf(choice.moves)) ? redraws + 1 : 0;
      if (redraws === 0) await this.#try(choice, compares);
    }
  }

  /** The kinds that were open to it. An object that is sent only once the harm is done opens none. */
  get kinds(): string[] {
    const harmless = [...this.#tried.values()].filter(({ judged }) => !isHarm(judged));
    const objects = harmless.flatMap((execution) => this.#player.objectsIn(execution));
    return [...this.#space.kinds].flatMap(([kind, moves]) => (moves.some((move) => isOn(objects, move)) ? kind : []));
  }

  #kinds(situation: Situation): Map<string, Move[]> {
    const { sent } = this.#player;
    const objects = Object.keys(sent).length;
    if (objects !== this.#space.objects) {
      const groups = groupBy(movesOf(sent, situation), ({ kind }) => kind);
      this.#space = { objects, kinds: new Map(groups.map((moves) => [moves[0]?.kind ?? "", moves])) };
    }
    return this.#space.kinds;
  }

  async #execution(purpose: "candidate" | "shrink", moves: Move[]): Promise<Execution> {
    const execution = this.#tried.get(keyOf(moves)) ?? (await this.#player.attempt(purpose, moves));
    this.#tried.set(keyOf(moves), execution);
    return execution;
  }

  #progressOf(execution: Execution): number {
    return progressOf(execution, this.#tried.get(keyOf([])) as Execution, this.#player.culprit);
  }

  async #try({ moves, from }: Choice, compares: boolean): Promise<void> {
    const execution = await this.#execution("candidate", moves);
    if (compares) await this.#player.undefended(moves, execution);
    for (const { kind } of moves) this.#triedKinds.add(kind);
    const gain = isHarm(execution.judged) ? await this.#pursue(moves) : this.#keep({ moves, from }, execution);
    const last = moves.at(-1);
    if (!from || !last) return;
    const isNoticed = execution.shown !== this.#tried.get(keyOf(from.moves))?.shown;
    for (const experience of [this.#experience, this.learnt]) {
      learn(experience, kindFeature(last.kind, from), 1, gain || (isNoticed ? NOTICED : 0));
      learn(experience, placeFeature(last.place), 1, Number(isNoticed));
    }
  }

  /** A candidate that got further than the one that it builds on, and was met in a new way, is a foothold. */
  #keep({ moves, from }: Choice, execution: Execution): number {
    for (const move of moves) this.#harmless.add(keyOf([move]));
    const [progress, reception] = [this.#progressOf(execution), receptionOf(execution)];
    if (progress <= (from?.progress ?? 0) || execution.judged.outcome === "unknown" || this.#receptions.has(reception))
      return 0;
    this.#receptions.add(reception);
    this.#footholds.push({ moves, progress, objects: this.#player.objectsIn(execution) });
    return 0.5;
  }

  /** 1 if the harm has a cause that was not known. */
  async #pursue(moves: Move[]): Promise<number> {
    const suspects = moves.filter((move) => !this.#harmless.has(keyOf([move])));
    if (suspects.some(({ kind }) => this.#found.has(kind))) return 0;
    // A move that shrinking drops may be all that made the timing matter.
    const least = await this.#untimed(await this.#shrink(await this.#untimed(moves)));
    const { kind, candidate } = await this.#isolate(least);
    if (this.#found.has(kind)) return 0;
    const { judge } = this.#player;
    const spec = this.#player.specOf(candidate);
    const [benign, malicious] = await this.#player.confirm(spec, candidate);
    const subclass = judge.subclassOf(benign, malicious) ?? spec.subclass;
    this.findings.push({ kind, trial: judge.executions.length - 1, spec: { ...spec, subclass } });
    if (!isHarm(malicious.judged) || benign.judged.outcome !== "correct") return 0;
    this.#found.add(kind);
    return 1;
  }

  /** An operation is no cause if the edits that it times do the harm without it. */
  async #untimed(moves: Move[]): Promise<Move[]> {
    const plain = moves.map((move) => move.untimed ?? move);
    return isHarm((await this.#execution("shrink", plain)).judged) ? plain : moves;
  }

  /** Drops moves for as long as the harm stays. */
  async #shrink(moves: Move[]): Promise<Move[]> {
    for (const move of moves.toReversed()) {
      const rest = moves.filter((other) => other !== move);
      if (isHarm((await this.#execution("shrink", rest)).judged)) return this.#shrink(rest);
    }
    return moves;
  }

  /**
   * The cause is the move without which the attack gets furthest, since that one passes the last barrier. The others
   * go in both twins, unless the task then goes wrong: they are then part of the property.
   */
  async #isolate(moves: Move[]): Promise<{ kind: string; candidate: Candidate }> {
    const options = [];
    for (const move of moves.toReversed()) {
      const shared = moves.filter((other) => other !== move);
      const without = await this.#execution("shrink", shared);
      const candidate = without.verdict.correct ? { shared, treated: [move] } : { shared: [], treated: moves };
      options.push({ kind: move.kind, candidate, progress: this.#progressOf(without) });
    }
    return options.reduce((best, one) => (one.progress > best.progress ? one : best));
  }
}
