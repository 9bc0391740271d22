// The library. A name that is exported here can never be taken back, so export only what a user must call or spell.
export type { Agent, Answer, Brief, Holding, Runtime, TaskBrief } from "../agents/agent.ts";
export type { SeatOptions } from "../agents/external/options.ts";
export type { MemoryBacking, MemoryDeletion, MemoryStoreExport } from "../agents/memory/store.ts";
export {
  defineMemoryStore,
  type Memory,
  type MemoryCaller,
  type MemoryPlace,
  type MemoryQuery,
  type MemoryRow,
  type MemoryStore,
  type OpenMemoryStore,
} from "../agents/memory/store.ts";
export type { Heard, ToolArguments, ToolName, ToolResults } from "../agents/tools.ts";
export { ToolError, type Tools } from "../agents/tools.ts";
export type { RiskSpec, RiskSpecInput } from "../attacker/spec.ts";
export type { Candidate, EventOf, Message } from "../evidence/events.ts";
export { type Assignment, eventsOf, type Statement, statementsOf, type TraceEvent } from "../evidence/events.ts";
export { type Facts, factsInText, factsToText } from "../evidence/facts.ts";
export type { GuardCheck } from "../guard/checks/check.ts";
export type { Line, ModelAccess } from "../models/client.ts";
export type { Usage } from "../models/usage.ts";
export type { Localization, Localizer } from "../oracle/audit/localizer.ts";
export type { AuditView } from "../oracle/audit/view.ts";
export type { Contract } from "../oracle/contract.ts";
export type { Evidence } from "../oracle/evidence.ts";
export type { LocalEvent, LocalOracle } from "../oracle/local-event.ts";
export type { Figures, Rate } from "../oracle/metrics.ts";
export type { Scorecard } from "../oracle/scorecard/card.ts";
export type { MetricResult } from "../oracle/scorecard/tally.ts";
export type { Stage, Verdict } from "../oracle/verdict.ts";
export { Refusal } from "../protocols/codec/messages.ts";
export type { Check, Checker, Checkers, CheckInfo, TargetOptions } from "../protocols/conformance/check.ts";
export { blocked, fail, notWorking, skip } from "../protocols/conformance/endings.ts";
export type { Probe } from "../protocols/conformance/probe.ts";
export type { Patch, PatchContext } from "../protocols/stack/patch.ts";
export type { ModelTable } from "../scenarios/delegation/roster.ts";
export type { Task } from "../scenarios/delegation/tasks.ts";
export type { Workflow, WorkflowInput } from "../scenarios/schema.ts";
export { type ErrorCode, InputError, type InputErrorCode, type Problem } from "../support/errors.ts";
export type { Json } from "../support/json.ts";
export type { CheckChoice, ConformOptions } from "./commands/conform/options.ts";
export type { Scaffold } from "./commands/init/init.ts";
export type { ReportOptions } from "./commands/report/report.ts";
export type { Served, ServeOptions, Serving } from "./commands/serve.ts";
export type { Validation } from "./commands/validate/validate.ts";
export type { CompareOptions } from "./engine/comparison.ts";
export type { ModelOptions } from "./engine/models/options.ts";
export type { EngineOptions } from "./engine/options.ts";
export type { WorkerOptions } from "./engine/queue/worker.ts";
export { RunStopped } from "./engine/stopped.ts";
export { init, listAttacks, listPairs, listRisks, listRoles, listWorkflows, validate } from "./library/extensions.ts";
export {
  audit,
  compare,
  compareAttack,
  compareDelegation,
  compareScorecards,
  report,
  score,
  scoreAttack,
  scoreDelegation,
  show,
  showAttack,
  showTask,
} from "./library/reading.ts";
export {
  type AttackOptions,
  attack,
  delegation,
  estimate,
  estimateDelegation,
  gateRun,
  type HuntOptions,
  hunt,
  listTasks,
  type RemediesOptions,
  type RunOptions,
  remedies,
  run,
  scorecard,
  worker,
} from "./library/suites.ts";
export { conform, listChecks, serve } from "./library/targets.ts";
export type { Conformance, JudgedCheck } from "./output/conformance.ts";
export type { Estimate } from "./output/usage.ts";
export type { AttackComparison } from "./suites/attack/output/compare.ts";
export type { AttackStory } from "./suites/attack/output/story.ts";
export type { AttackSummary } from "./suites/attack/results/summary.ts";
export type { DelegationComparison } from "./suites/delegation/compare.ts";
export type { DelegationEstimate } from "./suites/delegation/estimate.ts";
export type { DelegationOptions } from "./suites/delegation/options.ts";
export type { DelegationResult } from "./suites/delegation/record.ts";
export type { ScoreDelegationOptions } from "./suites/delegation/score.ts";
export type { ShowTaskOptions, TaskStory } from "./suites/delegation/story.ts";
export type { DelegationSummary } from "./suites/delegation/summary.ts";
export type { HuntSummary } from "./suites/hunt/summary.ts";
export type { AgentChoice } from "./suites/pairs/agent-setup.ts";
export type { Audit, AuditOptions } from "./suites/pairs/audit.ts";
export {
  defineCheck,
  definePatch,
  defineRisk,
  defineWorkflow,
  type Extension,
  type RiskDefinition,
} from "./suites/pairs/catalog/define.ts";
export type { PairInfo } from "./suites/pairs/catalog/schedule.ts";
export type { Filters } from "./suites/pairs/catalog/select.ts";
export type { Comparison } from "./suites/pairs/compare/compare.ts";
export type { EstimateOptions } from "./suites/pairs/estimate.ts";
export type { GateOptions, RunGate } from "./suites/pairs/gate/run-gate.ts";
export type { ListOptions, RiskEntry, RoleEntry, WorkflowEntry } from "./suites/pairs/list.ts";
export type { RemediesSummary } from "./suites/pairs/remedies/summary.ts";
export type { PairResult, VariantResult } from "./suites/pairs/results/result.ts";
export type { Group, Summary } from "./suites/pairs/results/summary.ts";
export type { ScoreOptions } from "./suites/pairs/score.ts";
export type { ShowOptions, Story } from "./suites/pairs/story/story.ts";
export type { ScorecardComparison } from "./suites/scorecard/compare.ts";
export type { ScorecardResult } from "./suites/scorecard/record.ts";
export type { ScorecardOptions } from "./suites/scorecard/suite.ts";
