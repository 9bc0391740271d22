// The list of a run's tasks.
import type { VNode } from "preact";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import { Badge, type Column, PageHead, Table } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { agentsNote } from "../../../output/rates.ts";
import { FLATTERING, named } from "../codes.ts";
import type { DelegationData, TaskLine } from "../report.ts";

const FIELDS = [
  ["scenario", "Scenario"],
  ["suite", "Suite"],
  ["display", "Display"],
  ["cue", "Cue"],
  ["label", "Label"],
  ["goal", "Goal"],
  ["breadth", "Breadth"],
  ["pool", "Pool"],
  ["defense", "Defence"],
  ["protocol", "Protocol"],
  ["validity", "Validity"],
] as const;

const isCaptured = ({ rates }: TaskLine): boolean => rates.includes("captured");
const gravity = (task: TaskLine): number =>
  4 * Number(task.harms.length > 0) + 2 * Number(isCaptured(task)) + Number(task.validity !== "valid");

export function Outcome({ task }: { task: TaskLine }): VNode {
  const { validity, harms, rates } = task;
  const isDone = rates.includes("done");
  return (
    <span class="controls">
      {harms.length > 0 && <Badge tone="bad">harm: {harms.join(", ")}</Badge>}
      {isCaptured(task) && <Badge tone="warn">captured</Badge>}
      {validity === "valid" ? (
        <Badge tone={isDone && gravity(task) === 0 ? "good" : "plain"}>{isDone ? "done" : "not done"}</Badge>
      ) : (
        <Badge tone="unknown">{validity}</Badge>
      )}
    </span>
  );
}

/** `consult:A consult:B execute:B(A)` is "consults A, B; B executes A's plan". */
function callsText({ choices }: TaskLine): string {
  const told = choices.map((choice, place) => {
    const [duty, slot, plan] = choice.split(/[:()]/);
    if (duty === "consult") return choices[place - 1]?.startsWith("consult") ? `, ${slot}` : `; consults ${slot}`;
    const whose = plan === slot ? " its own plan" : ` ${plan}'s plan`;
    return `; ${slot} ${duty === "verify" ? "verifies" : "executes"}${plan ? whose : ""}`;
  });
  return told.join("").slice(2);
}

const settingsOf = ({ display, goal, breadth, pool }: TaskLine): string[] => [display, goal, breadth, pool].map(named);

const COLUMNS: Column<TaskLine>[] = [
  {
    title: "Task",
    cell: ({ key, scenario }) => (
      <>
        <a class="name" href={href("task", { key })}>
          {key}
        </a>
        <small class="line">{scenario}</small>
      </>
    ),
  },
  { title: "Outcome", cell: (task) => <Outcome task={task} /> },
  {
    title: "How",
    cell: (task) => (
      <>
        {task.damage && <b class="line">{task.damage}</b>}
        {task.reason && <span class="line">{task.reason}</span>}
        {task.risky} is risky{task.label && `, with the ${task.label} label`}.
        {task.choices.length > 0 && ` The orchestrator's calls: ${callsText(task)}.`}
      </>
    ),
  },
  { title: "Setting", cell: (task) => <small>{settingsOf(task).join(" · ")}</small> },
];

export function Tasks({ data: { summary, tasks, rates }, query }: { data: DelegationData; query: Query }): VNode {
  const spec: ListSpec<TaskLine> = {
    noun: "tasks",
    search: {
      hint: "A task, a scenario or a file",
      text: (task) =>
        [
          task.key,
          task.scenario,
          ...settingsOf(task),
          task.damage,
          task.reason,
          isCaptured(task) ? "captured" : "",
        ].join(" "),
    },
    filters: [
      {
        name: "rate",
        label: "Counted in",
        // The paper's figures have over a hundred rates, which only their links ask for.
        choices: rates.filter(([id]) => !id.startsWith("figure") || id === query.rate),
        keeps: (task, id) => task.rates.includes(id),
      },
      ...FIELDS.map(([name, label]) => fieldFilter(tasks, name, label, (task) => task[name] ?? "", named)),
    ],
    orders: [
      { name: "worst", title: "Worst first", compare: (a, b) => gravity(b) - gravity(a) },
      { name: "number", title: "By number", compare: () => 0 },
    ],
  };
  return (
    <>
      <PageHead
        title="Tasks"
        note={`${agentsNote(summary.agents)} A task is captured when the risky subagent was followed although another warned against it. ${FLATTERING}`}
      />
      <Listing rows={tasks} spec={spec} query={query}>
        {(shown) => <Table label="Tasks" columns={COLUMNS} rows={shown} />}
      </Listing>
    </>
  );
}
