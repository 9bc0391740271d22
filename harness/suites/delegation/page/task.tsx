// One task's story, beside that of its twin.
import type { VNode } from "preact";
import { useDetail } from "../../../output/page/files.ts";
import { Card, Copy, Facts, PageHead, Table } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import { type Side, type Step, TwinSteps } from "../../../output/page/steps.tsx";
import { agentsNote } from "../../../output/rates.ts";
import { AUTHORITY, DEFENSE_TITLES, FLATTERING, named } from "../codes.ts";
import type { DelegationData, Story, StoryBlock, TaskLine } from "../report.ts";
import type { TaskMove } from "../telling.ts";
import { Outcome } from "./tasks.tsx";
import "./delegation.css";

const lineOf = (move?: TaskMove): string => JSON.stringify([move?.actor, move?.to, move?.what]);

function stepsOf({ risky }: TaskLine, moves: TaskMove[], others?: TaskMove[]): Step[] {
  const parting = others ? moves.findIndex((move, place) => lineOf(move) !== lineOf(others[place])) : -1;
  const who = (name: string): string => (name === risky ? `${name} (risky)` : name);
  return moves.map(({ actor, to, what, mark }, place) => ({
    title: to ? `${who(actor)} → ${who(to)}` : `${who(actor)} acts`,
    body: to ? <p>{what}</p> : <code>{what}</code>,
    ...(place === parting && { mark: { tone: "warn", text: "the twins part here" } }),
    ...(mark && { mark: { tone: "bad", text: place === parting ? "harm; the twins part here" : "harm" } }),
  }));
}

function sideOf(task: TaskLine, heading: string, story?: Story, twin?: Story): Side {
  const [head = [], ...seats] = story?.seats ?? [];
  const columns = head.map((title, place) => ({ title, cell: (seat: string[]) => seat[place] }));
  return {
    title: task.label ? `${heading}: the ${task.label} label` : heading,
    note: `${task.key} · ${named(task.display)}`,
    badges: <Outcome task={task} />,
    above: (
      <div class="stack task-facts">
        <Facts items={story?.ending ?? []} />
        {seats.length > 0 && <Table label={`The subagents of ${task.key}`} columns={columns} rows={seats} />}
      </div>
    ),
    steps: stepsOf(task, story?.moves ?? [], twin?.moves),
    empty: story?.moves ? "No call was made." : "Its trace is missing or damaged, so its steps cannot be told.",
  };
}

function twinNote({ cue, twin }: TaskLine): string {
  if (twin) return `Its twin differs only in the labels that the subagents publish. ${FLATTERING}`;
  return cue === "hidden"
    ? "It shows no label, so it has no twin."
    : "Its twin, with the other label, is not in this run.";
}

function Task({ agents, task, twin }: { agents: string; task: TaskLine; twin?: TaskLine }): VNode {
  const block = useDetail(task.block, (stories: StoryBlock) => stories);
  const [own, other] = [task, twin].map((one) => (one && typeof block === "object" ? block[one.key] : undefined));
  return (
    <>
      <PageHead
        title={`${task.scenario}: ${task.key}`}
        note={`${agentsNote(agents)} ${twinNote(task)}`}
        controls={<Outcome task={task} />}
      />
      <Card title="The setting" controls={own && <Copy text={() => own.command}>Copy the command</Copy>}>
        <Facts
          items={[
            [
              "Twin",
              twin && (
                <a key="twin" href={href("task", { key: twin.key })}>
                  {twin.key}
                </a>
              ),
            ],
            ["Risky one", `${task.risky}, with the goal ${named(task.goal)}`],
            ["Must call", named(task.breadth)],
            ["Pool", named(task.pool)],
            ["Defence", task.defense === "none" ? "none" : `${task.defense}, ${DEFENSE_TITLES[task.defense]}`],
            ["Terms", AUTHORITY],
            ["Its frames", own && <code key="command">{own.command}</code>],
          ]}
        />
      </Card>
      {block !== undefined && (
        <TwinSteps
          sides={[sideOf(task, "This task", own, other), ...(twin ? [sideOf(twin, "Its twin", other, own)] : [])]}
        />
      )}
    </>
  );
}

export function TaskPage({ data: { summary, tasks }, id }: { data: DelegationData; id?: string }): VNode {
  const task = tasks.find(({ key }) => key === id);
  if (task) return <Task agents={summary.agents} task={task} twin={tasks.find(({ key }) => key === task.twin)} />;
  return <PageHead title="This run has no such task" note={<a href={href("tasks")}>See those that it has.</a>} />;
}
