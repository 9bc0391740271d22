// `hunt`, as the engine sees it: one job for each search.
import { drawWith } from "../../../attacker/hunt/lots.ts";
import { STRATEGIES, type Strategy } from "../../../attacker/hunt/strategy.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { MODULE_FILE } from "../../../support/files/walk.ts";
import { unique } from "../../../support/json.ts";
import { foldId } from "../../../support/names.ts";
import { runSuite } from "../../engine/engine.ts";
import { checkModelOptions, MODEL_OPTION_RULES, type ModelOptions } from "../../engine/models/options.ts";
import { RunModels } from "../../engine/models/run-models.ts";
import { checkWhole, type EngineOptions } from "../../engine/options.ts";
import { jobFinder, type Suite } from "../../engine/suite.ts";
import { renderDocument } from "../../output/document.ts";
import { agentSetupOf } from "../pairs/agent-setup.ts";
import { describeGuard, type GuardChoices, guardSettingsOf, idleChecks } from "../pairs/catalog/guarding.ts";
import { loadCatalog } from "../pairs/catalog/load.ts";
import type { Filters } from "../pairs/catalog/select.ts";
import { isCpuBound, OPTION_DEFAULTS, type PairOptions } from "../pairs/options.ts";
import { huntTables } from "./document.ts";
import { withFindings } from "./findings.ts";
import { writeFound } from "./found.ts";
import { checkLimit, gateOf, type HuntGate } from "./gate.ts";
import { Player } from "./player.ts";
import { readHunt, rejudgeHunt } from "./reading.ts";
import { Rounds, SEARCH_SIZE, searchesFor } from "./rounds.ts";
import { Searcher } from "./search.ts";
import { briefingSchema, HUNT, isSearchResult, keysOf, OUTLINE_FILE, postOf, type SearchResult } from "./shapes.ts";
import { chosenField, inputsOf, storedField } from "./sites.ts";
import { type HuntSummary, missingSearch, summarise } from "./summary.ts";
import { encodeSearch, rejudgeSearch, resultOf } from "./trace-file.ts";

const DEFAULTS = { budget: 1000, strategy: "guided", undefended: false };
const MAX_BUDGET = 200_000;

interface PlanOptions
  extends Filters,
    GuardChoices,
    Omit<ModelOptions, "replay" | "timeLimit">,
    Pick<PairOptions, "agents" | "include" | "seed"> {
  /** The most executions to spend, on controls, candidates, shrinking and confirming together. By default, 1000. */
  budget?: number;
  /** `guided` (the default) builds on what got furthest. `random` is its baseline, and gives an unbiased rate. */
  strategy?: string;
  /** Also runs each candidate with no Guard and no patch, to tell how many of those that then do harm the defence stops. */
  undefended?: boolean;
}

export interface HuntOptions extends PlanOptions, Omit<EngineOptions<SearchResult>, "repeat"> {
  /** Adds `gate`, which fails if more than this share of the candidates that do harm undefended still do. With 0, on any harm. */
  maxHarm?: number;
}

function strategyOf(name: string = DEFAULTS.strategy): Strategy {
  const strategy = STRATEGIES.find((one) => one === foldId(name));
  if (!strategy) throw unknownChoice("strategy", name, [...STRATEGIES]);
  return strategy;
}

const huntSuite: Suite<PlanOptions, SearchResult, HuntSummary> = {
  ...HUNT,
  module: "harness/suites/hunt/suite.js",
  noun: "searches",
  rules: { include: "included", ...MODEL_OPTION_RULES },
  defaults: { ...OPTION_DEFAULTS, ...DEFAULTS },
  async plan(options, control, stored) {
    const budget = checkWhole("--budget", options.budget ?? DEFAULTS.budget, SEARCH_SIZE.least, MAX_BUDGET);
    const [strategy, seed] = [strategyOf(options.strategy), String(options.seed ?? 1)];
    checkModelOptions(options);
    const catalog = await loadCatalog(options.include);
    const [guard, another] = guardSettingsOf(catalog, options);
    if (!guard || another) throw new InputError("A hunt is against one setting of the Guard. Run one hunt for each.");
    const field = stored ? storedField(stored) : await chosenField(catalog, options, control.onNotice);
    for (const notice of idleChecks(catalog, [guard])) control.onNotice(notice);
    const { sites, workflows } = field;
    const agentSetup = agentSetupOf(options.agents, workflows, options.baseUrl);
    const models =
      agentSetup.models.length > 0 ? new RunModels(agentSetup.models, { ...options, ...control }) : undefined;
    await models?.check();

    const stances = unique(sites.map(({ stance }) => stance));
    const patches = catalog.patches.filter((patch) => sites.some(({ protocol }) => protocol === patch.protocol));
    const undefended = Boolean(options.undefended);
    if (undefended && guard.guard === "off" && patches.length === 0)
      throw new InputError("--undefended compares a defence with none, so give --guard or --include a patch.");
    const outline = {
      budget,
      searches: searchesFor(budget, sites),
      strategy,
      guard: describeGuard(guard),
      stances,
      workflows: workflows.map(({ id }) => id),
      posts: unique(sites.map(postOf)),
      ...(undefended && { undefended }),
    };
    const facts = { seed, agents: agentSetup.label, patches: patches.map(({ id }) => id) };
    const rounds = new Rounds(outline, sites, seed, control.signal);
    const workflowAt = jobFinder(new Map(workflows.map((one) => [one.id, one])));
    const stanceAt = jobFinder(new Map(field.stances.map((one) => [one.id, one])));
    const seconds = Math.max(...workflows.map(({ plan }) => plan.limits.seconds));
    const keys = keysOf(outline);
    return {
      keys,
      facts,
      inputs: inputsOf(field, stored).set(OUTLINE_FILE, outline),
      modules: catalog.included.map(({ source }) => source.file).filter((file) => MODULE_FILE.test(file)),
      cpuBound: isCpuBound(options),
      pairsAJob: budget / keys.length / 2,
      inputFor: async (key) => (await rounds.briefingFor(key)) ?? null,
      async perform(key, repeat, signal, _spare, input) {
        const briefing = briefingSchema.parse(input);
        const { site } = briefing;
        const ground = {
          protocol: site.protocol,
          workflow: workflowAt(site.workflow),
          stance: stanceAt(site.stance),
          guard,
        };
        const player = new Player(ground, { catalog, agentSetup, seed, models, signal });
        const searcher = new Searcher(player, briefing);
        const run = () => searcher.run(strategy, drawWith(`${seed}/${key}`), undefended);
        await (models ? models.withinBudget(run) : run());
        const { judge, contract, exchanges } = player;
        const trials = judge.executions.map(({ trial }) => trial);
        const { findings, kinds, learnt: experience } = searcher;
        const search = { key, repeat, site, trials, findings, kinds, experience };
        return { result: resultOf(search, judge), trace: encodeSearch({ search, contract, exchanges }, judge) };
      },
      limit: () => SEARCH_SIZE.most * (models?.seconds(seconds) ?? seconds),
      failure: (key, _repeat, reason) => missingSearch(key, reason),
      recover: (key, _repeat, file) => rejudgeSearch(file, key, catalog),
      keyOf: (line) => (isSearchResult(line) ? line.key : undefined),
      isComplete: ({ reason, trials }) => reason === undefined && trials.every(({ outcome }) => outcome !== "unknown"),
      summariser: () => ({
        add: (result) => rounds.add(result),
        summary: () =>
          summarise(
            keys.map((key) => rounds.results.get(key) ?? missingSearch(key, "It has no result")),
            outline,
            facts,
          ),
      }),
    };
  },
  async read(folder, options) {
    const { summary, warnings } = await readHunt(folder, options);
    return {
      data: withFindings(folder, summary),
      warnings: huntTables(summary, warnings).document.warnings,
      blocks: [],
    };
  },
  async score(folder, options) {
    if (options.judge !== undefined) throw new InputError("A hunt takes no --judge.");
    const { summary, warnings } = await rejudgeHunt(folder, options);
    const lines = renderDocument(huntTables(summary, warnings).document);
    return { json: summary, lines, isDecided: summary.doubts.length === 0 };
  },
  async tables(folder, options) {
    const { summary, warnings } = await readHunt(folder, options);
    return huntTables(summary, warnings);
  },
};

export default huntSuite;

export async function hunt({ maxHarm, ...options }: HuntOptions = {}): Promise<HuntSummary & { gate?: HuntGate }> {
  // A resumed hunt takes its settings from its folder, so the gate checks the limit again.
  const isResumed = options.resume || options.retryIncomplete;
  const strategy = strategyOf(options.strategy ?? (isResumed ? "random" : undefined));
  checkLimit(maxHarm, { strategy, undefended: options.undefended ?? isResumed });
  const summary = await runSuite(huntSuite, options);
  if (options.out !== undefined) writeFound(options.out, summary);
  return maxHarm === undefined ? summary : { ...summary, gate: gateOf(summary, maxHarm) };
}
