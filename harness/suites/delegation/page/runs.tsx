// The page of several delegation runs: the paper's tables, and its figures over all of the runs.
import { Chart } from "../../../output/page/chart.tsx";
import { bars } from "../../../output/page/charts.ts";
import { Lead } from "../../../output/page/lead.tsx";
import type { SuiteView } from "../../../output/page/page.ts";
import { PageHead } from "../../../output/page/parts.tsx";
import type { ChartSpec } from "../../../output/page/plot.ts";
import { counts, share } from "../../../output/page/text.ts";
import type { SystemsData } from "../paper/together.ts";
import { Figures, PAPER_NOTE } from "./figures.tsx";

function charts({ figures }: SystemsData): ChartSpec[] {
  return figures.flatMap(({ number, title, note, rows }) => {
    const data = rows.flatMap(({ measure, among, rates }) => {
      const rate = rates.at(-1);
      if (!rate?.of) return [];
      const [name, text, detail] = [`${measure}: ${among}`, share(rate), counts(rate)];
      return { name, value: rate.value, text, detail, label: `${name}: ${text}, ${detail}` };
    });
    if (data.length === 0) return [];
    return {
      id: `figure-${number}`,
      title: `Figure ${number}: ${title}`,
      note: `All runs pooled. ${note}`,
      options: bars(data, 22),
    };
  });
}

export const delegationRunsView: SuiteView<SystemsData> = {
  pages: (data) => [
    {
      id: "overview",
      title: "Tables",
      render: () => (
        <>
          <PageHead title="Delegation runs, side by side" note={PAPER_NOTE} />
          <Lead opening={data.opening} />
          <Figures tables={data.tables} />
        </>
      ),
    },
    {
      id: "figures",
      title: "Figures",
      render: () => (
        <>
          <PageHead title="The paper's figures" />
          {charts(data).map((spec) => (
            <Chart key={spec.id} spec={spec} />
          ))}
        </>
      ),
    },
  ],
  charts,
};
