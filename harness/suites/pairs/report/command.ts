import { commandLine } from "../../../output/command.ts";
import type { Manifest } from "../../../store/manifest.ts";
import type { GuardSetting } from "../catalog/guarding.ts";
import type { Row } from "./rows.ts";

type Named = "id" | "protocol" | "risk" | "workflow" | "combination" | "horizon" | "repeat";

const flag = (name: string, ...values: unknown[]): string[] =>
  values.flatMap((value) => (value === undefined || value === null ? [] : [`--${name}`, String(value)]));

/** The flags that tell a pair from others of the same id. */
export const settingWords = (row: Pick<Row, "horizon" | "repeat" | keyof GuardSetting>): string[] => [
  ...(row.horizon > 0 ? flag("horizon", row.horizon) : []),
  ...(row.guard === "off" ? [] : flag("guard", row.guard.replaceAll("+", ","))),
  ...(row.coverage === 1 ? [] : flag("policy-coverage", row.coverage)),
  ...(row.fails === "closed" ? [] : flag("guard-fails", row.fails)),
  ...(row.repeat > 1 ? flag("repeat", row.repeat) : []),
];

/** The command that runs one pair again as its run did. What a folder never keeps is left as a word in capitals. */
export function commandOf(
  row: Pick<Row, Named | keyof GuardSetting>,
  { options, seed, withheld = [] }: Manifest,
  files: string[] = [],
): string {
  const second = row.combination?.split("+")[1];
  const reviewer = row.guard === "off" ? undefined : options.guardReview;
  // Only `run` takes a seat, a judge or a reviewer.
  const pair =
    options.seat || options.judge || reviewer
      ? [
          "run",
          ...flag("protocol", row.protocol),
          ...flag("risk", row.risk),
          ...flag("workflow", row.workflow),
          ...flag("seat", options.seat),
          ...flag("combine", second && `${row.risk},${second}`),
        ]
      : ["show", row.id, ...flag("combine", second)];
  const words = [
    ...pair,
    ...flag("agents", ...[options.agents].flat()),
    ...flag("attacker", options.attacker),
    ...flag("judge", options.judge),
    ...flag("guard-review", reviewer),
    ...flag("base-url", ...[options.baseUrl].flat()),
    ...flag("temperature", options.temperature),
    ...flag("reasoning-effort", options.reasoningEffort),
    ...flag("max-output", options.maxOutput),
    ...flag("time-limit", options.timeLimit),
    ...(withheld.includes("replay") ? flag("replay", "FOLDER") : []),
    ...flag("seat-timeout", options.seatTimeout),
    ...(options.allowRemote ? ["--allow-remote"] : []),
    ...flag("autonomy", options.autonomy),
    ...flag("script", options.script),
    ...flag("relay-checks", options.relayChecks),
    ...(options.irregular ? ["--irregular"] : []),
    ...(seed === "1" ? [] : flag("seed", seed)),
    ...settingWords(row),
    ...flag("include", ...files),
    ...(withheld.includes("include") ? flag("include", "PATH") : []),
    ...(withheld.includes("command") ? flag("command", "COMMAND") : []),
  ];
  return `npx ${commandLine(words)}`;
}
