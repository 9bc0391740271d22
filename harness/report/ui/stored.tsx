import type { StoredRun } from "../model.ts";
import { agentsNote } from "../pairs/tables.ts";
import { Code } from "./kit/frame.tsx";
import type { KindView } from "./kit/page.ts";
import { Card, PageHead } from "./kit/parts.tsx";
import { plural } from "./kit/text.ts";

/** For a kind of run that this version has no page for. */
export const storedView: KindView<StoredRun> = {
  pages: ({ results, summary }, { kind, agents }) => [
    {
      id: "overview",
      title: "Overview",
      render: () => (
        <>
          <PageHead title={`A run of the ${kind} suite`} note={agentsNote(agents)} />
          <Card title="Summary" note={plural(results.length, "result")}>
            {summary === null ? <p>It has none.</p> : <Code text={JSON.stringify(summary)} />}
          </Card>
        </>
      ),
    },
  ],
  charts: () => [],
};
