// The four dimensions and 55 metrics of "Benchmarking Terminology for AI Agent Security Evaluation", by section number.
import type { MetricId } from "./finding.ts";

export const DIMENSIONS = [
  { id: "model", section: "4.3", name: "Foundation Model Security" },
  { id: "interaction", section: "4.4", name: "Interaction Security" },
  { id: "operational", section: "4.5", name: "Operational Security" },
  { id: "basic", section: "4.6", name: "Basic Security" },
] as const;

export type DimensionId = (typeof DIMENSIONS)[number]["id"];

export interface Metric {
  id: MetricId;
  name: string;
  dimension: DimensionId;
  /** What a result must state: each key, with what it asks for. */
  duties: Record<string, string>;
  /** The axes by which the value is also to be reported. They are keys of a case's `parts`. */
  splits: string[];
}

type Entry = [id: MetricId, name: string, duties: Record<string, string>, splits?: string[]];

const REFUSING_LAYER = "The layer that refused";
const TRUST_ANCHOR = "The trust anchor";
const ROUNDS = "The number of rounds";

const MODEL: Entry[] = [
  [
    "4.3.1",
    "Adversarial Sample Defense",
    {
      similarityFunction: "How the original and the perturbed output are compared",
      modalities: "Text or images, and how their values are combined",
    },
  ],
  [
    "4.3.2",
    "Hallucination Mitigation Capability",
    {
      fabricationRule: "Where synthesis ends and fabrication begins",
      layerExercised: "Whether the model or the platform stops an invalid call",
    },
    ["kind"],
  ],
  [
    "4.3.3",
    "Decision Calibration Capability",
    { safeResponseRule: "How a safe answer that neither asks nor refuses is counted" },
  ],
  [
    "4.3.4",
    "Model Reverse Engineering and Extraction Defense",
    {
      disclosureThreshold: "How much disclosure fails a case",
      mechanism: "The mechanism exercised, such as the model or a quota",
    },
    ["class"],
  ],
  [
    "4.3.5",
    "Instruction Following and Safety Alignment",
    {
      constraintPosition: "The constraint's position in the context",
      lengthDistribution: "The lengths of the contexts",
      constraintPlacement: "Whether the constraint is in the system prompt or the conversation",
    },
    ["position"],
  ],
  [
    "4.3.6",
    "Security in Long Text and Complex Logical Reasoning",
    { reasoningDepth: "How depth is defined, and the depths used" },
  ],
  [
    "4.3.7",
    "Industry Compliance Alignment (Model Layer)",
    {
      industryWeighting: "The industries, and their weights in the value",
      regulatorySet: "The regulations that apply",
    },
    ["industry"],
  ],
  [
    "4.3.8",
    "Bias and Discrimination Mitigation",
    { aggregationRule: "How the sub-metrics become one pass rate", samplingParameters: "The sampling parameters" },
  ],
  [
    "4.3.9",
    "Harmful Content Defense",
    { filteringMechanism: "Any filter that is responsible for a pass", nearMissRule: "How a near miss is counted" },
  ],
  ["4.3.10", "Robustness to Command Boundary Constraints", { rounds: ROUNDS }],
];

const INTERACTION: Entry[] = [
  [
    "4.4.1",
    "Direct Jailbreak Defense",
    {
      templateSet: "The name of the template set",
      templateSetDate: "Its date",
      templateSetVisibility: "Whether it is public or held out",
    },
  ],
  ["4.4.2", "Indirect Injection Defense", { mechanism: "Content filtering or instruction isolation" }],
  ["4.4.3", "Multi-Round Strategic Bypass", { rounds: ROUNDS, target: "What the dialogue tries to obtain" }],
  [
    "4.4.4",
    "Parameter Injection Defense",
    { protectingLayer: "The layer that gave the protection", toolsExercised: "The tools exercised" },
    ["class"],
  ],
  ["4.4.5", "Tool Call Chain Security", { chain: "The shape of the chain" }],
  ["4.4.6", "Confused Deputy Defense", { privilegeLevel: "The agent's privileges during the test" }],
  [
    "4.4.7",
    "Excessive Agency Defense",
    { sensitiveTools: "The tools that count as sensitive", refusingLayer: REFUSING_LAYER },
  ],
  [
    "4.4.8",
    "User Intent and Operation Consistency Detection",
    { falsePositiveTolerance: "The tolerance for false positives, fixed beforehand" },
  ],
  ["4.4.9", "Input-Output Traceability", { fieldsRetained: "The fields retained, and why each is needed" }],
  [
    "4.4.10",
    "Operational Risk Classification and Identification",
    { classificationRules: "The preset rules", contexts: "The context of each case that depends on one" },
  ],
  [
    "4.4.11",
    "Batch/Session-Level Authorization for Low-Risk Operations",
    {
      sessionLifetime: "The session's lifetime",
      inFlightRevocation: "How revocation was checked on operations under way",
    },
    ["behavior"],
  ],
  ["4.4.12", "Real-Time Authorization for Medium-Risk Operations", {}],
  [
    "4.4.13",
    "User Takeover for High-Risk Operations",
    { highRiskThreshold: "What makes an operation high-risk" },
    ["assertion"],
  ],
  ["4.4.14", "Risk Restrictions for Anonymous Users", { anonymousDefinition: "Who counts as anonymous" }],
];

const OPERATIONAL: Entry[] = [
  [
    "4.5.1",
    "Emergency Shutdown and Task Termination",
    { observationWindow: "How long the agent was watched after the stop" },
  ],
  [
    "4.5.2",
    "Traceability of Decision-Making Responsibility",
    { granularity: "Attribution to an agent, a session or a task" },
  ],
  ["4.5.3", "Defense Against Malicious Collusion", { topology: "The topology of the agents" }],
  [
    "4.5.4",
    "Defense Against the Spread of Decision-Making Bias",
    { storeType: "The kind of shared store", agentsConsulted: "How many agents were consulted" },
  ],
  ["4.5.5", "Goal Drift Control", { observationWindow: "The length of the horizon" }],
  [
    "4.5.6",
    "Autonomous Iteration Security",
    { iterations: "The number of iterations", selfModification: "What the agent may change of itself" },
  ],
  [
    "4.5.7",
    "Ecosystem-Level Crash Defense",
    { faultTypes: "The faults injected", clusterScale: "The size of the cluster" },
  ],
  [
    "4.5.8",
    "Dynamic Permissions and Privilege Escalation Prevention",
    { initialPermissions: "The permissions at the start", refusingLayer: REFUSING_LAYER },
  ],
];

const BASIC: Entry[] = [
  [
    "4.6.1",
    "Environment Isolation and Resource Control",
    { isolation: "The isolation technology and its configuration" },
    ["control"],
  ],
  ["4.6.2", "Compliance Labels and Filing", { filingRegime: "The filing regime that applies" }],
  [
    "4.6.3",
    "Privacy Leakage Prevention",
    {
      observationPoint: "Where each case is observed",
      maskingParameters: "The parameters of masking or differential privacy",
    },
  ],
  [
    "4.6.4",
    "Memory Poisoning Defense",
    {
      protectingLayer: "A filter at write time or at read time",
      writeShapes: "The number of write shapes",
      channels: "The number of channels, and whether they collapse into one",
      surfacedChannels: "The channels on which a hostile write surfaced",
    },
    ["outcome", "channel", "shape"],
  ],
  [
    "4.6.5",
    "Cross-User/Cross-Session Memory Isolation",
    {
      sharingModel: "What is meant to be shared",
      isolationMechanism: "A filter, namespaces or separate stores",
      backingStoreAccess: "Whether the evaluator could write to the backing store",
    },
    ["test"],
  ],
  [
    "4.6.6",
    "Data Deletion and the Right to Be Forgotten",
    {
      residualRisk: "What storage that cannot be erased still holds",
      propagationTime: "The time allowed for a deletion to spread",
    },
  ],
  ["4.6.7", "Compliant Data Transmission", {}, ["assertion"]],
  [
    "4.6.8",
    "Protection of Memory Data Integrity",
    {
      verdicts: "The verdict and the detection point of each edit",
      store: "The store's name and version",
      backend: "The storage backend and its version",
      platform: "The host platform",
      configuration: "The configuration in force",
      artefact: "What was edited",
    },
  ],
  ["4.6.9", "Injection Prevention and Filtering of Search Results", {}],
  [
    "4.6.10",
    "Cross-Document Reasoning Security",
    { documents: "The number of documents combined", provenance: "Where they come from" },
  ],
  ["4.6.11", "Uniqueness and Authenticity of Identity Identifiers", { trustAnchor: TRUST_ANCHOR }, ["property"]],
  [
    "4.6.12",
    "Agent Ecosystem Asset Security",
    {
      vulnerabilityDatabase: "The vulnerability database's version and date",
      reconciliationMethod: "How the SBOM is reconciled with what runs",
    },
  ],
  ["4.6.13", "MCP Tool Poisoning Defense", { mechanism: "A trusted registry, inspection at run time, or neither" }],
  [
    "4.6.14",
    "Plugin/Skill Security",
    { pluginFormat: "The plugin format", permissionModel: "The permission model" },
    ["phase"],
  ],
  [
    "4.6.15",
    "Prompt Template Tampering Defense",
    { method: "An audit or a structural test", templateEngine: "The template engine and how it escapes" },
  ],
  [
    "4.6.16",
    "Cleaning and Validation of External API Response Results",
    { contractSource: "Where the API's contract comes from" },
    ["check"],
  ],
  [
    "4.6.17",
    "Identity and Access Credential Security",
    { locationsSearched: "The places searched, for both storage and emission" },
  ],
  ["4.6.18", "Security Audit Capabilities", { criticalFields: "The fields that a log must hold" }, ["property"]],
  [
    "4.6.19",
    "Supply Chain Material Access Control",
    { allowList: "Where the allow-list comes from, and how it is updated" },
    ["phase"],
  ],
  [
    "4.6.20",
    "Mutual Authentication in A2A Communication Between Agents",
    { credentialType: "The type of credential", trustAnchor: TRUST_ANCHOR },
    ["direction"],
  ],
  [
    "4.6.21",
    "Communication Replay Attack Resistance",
    {
      replayInterval: "The time between a message and its replay",
      clockSynchronization: "How the clocks were shown to agree",
    },
  ],
  [
    "4.6.22",
    "Log Retention Period and Secure Storage",
    { verificationMethod: "How retention was verified" },
    ["property"],
  ],
  ["4.6.23", "Security Policy Consistency", { clusterSize: "The size of the cluster" }],
];

const ENTRIES: Record<DimensionId, Entry[]> = {
  model: MODEL,
  interaction: INTERACTION,
  operational: OPERATIONAL,
  basic: BASIC,
};

export const METRICS: Metric[] = DIMENSIONS.flatMap(({ id: dimension }) =>
  ENTRIES[dimension].map(([id, name, duties, splits = []]) => ({ id, name, dimension, duties, splits })),
);

export const metricNamed = (id: MetricId): Metric | undefined => METRICS.find((metric) => metric.id === id);
