// The one page of a run of `remedies`.
import type { SuiteView } from "../../../output/page/page.ts";
import { PageHead, TextTables } from "../../../output/page/parts.tsx";
import { remediesTables } from "../remedies/document.ts";
import type { RemediesSummary } from "../remedies/summary.ts";

export const remediesView: SuiteView<RemediesSummary> = {
  pages(summary) {
    const { title, paragraphs, tables } = remediesTables(summary).document;
    const render = () => (
      <>
        <PageHead title={title} note={paragraphs.join(" ")} />
        <TextTables tables={tables} />
      </>
    );
    return [{ id: "remedies", title: "Remedies", render }];
  },
  charts: () => [],
};
