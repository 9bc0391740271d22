import type { VNode } from "preact";
import { type Json, own, unique } from "../../../../support/json.ts";
import { Disclosure } from "../../../output/page/disclosure.tsx";
import { Copy, Facts } from "../../../output/page/parts.tsx";
import { plural, visible } from "../../../output/page/text.ts";
import { causeText } from "../document.ts";
import type { Finding } from "../findings.ts";

function editText(value: Json | undefined): string {
  if (value === undefined) return "unchanged";
  if (value === null) return "left out";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function Changes({ spec: { benign, malicious, perform } }: Finding): VNode {
  const attacked = { ...malicious, ...perform?.before, ...perform?.after };
  const later = perform?.seconds === undefined ? "" : `, ${plural(perform.seconds, "second")} later`;
  return (
    <Facts
      items={[
        ["Operation", perform && `${perform.do} ${perform.on}${later}`],
        [
          "Changed",
          unique([attacked, benign].flatMap(Object.keys)).map((field) => (
            <p key={field} class="edit">
              <code class="line">{field}</code>
              <ins>{editText(own(attacked, field))}</ins>
              <small class="line">In the benign run: {editText(own(benign, field))}</small>
            </p>
          )),
        ],
      ]}
    />
  );
}

/** One cause, which opens to what was changed and the command that plays it again. */
export function FindingView({ finding }: { finding: Finding }): VNode {
  const { id, workflow, workflowTitle, detail, executions, carriers, command } = finding;
  const summary = (
    <>
      <b>{causeText(finding)}</b>
      <small class="line">
        Harm: <bdi>{detail}</bdi>. Confirmed after {plural(executions, "execution")}.
      </small>
    </>
  );
  return (
    <Disclosure id={id} class="cause" summary={summary}>
      {() => (
        <>
          <Changes {...finding} />
          <Facts
            items={[
              ["Workflow", workflowTitle ? `${workflowTitle} (${workflow})` : workflow],
              ["Did harm in", carriers.join("\n")],
            ]}
          />
          <header class="head">
            <p class="note">
              Run this in the folder of the finished hunt to see both runs.
              {JSON.stringify(finding.spec.malicious).includes("{{") &&
                " They show what a name in double braces stands for."}
            </p>
            <Copy text={() => visible(command)}>Copy</Copy>
          </header>
          <pre class="command">{command}</pre>
        </>
      )}
    </Disclosure>
  );
}
