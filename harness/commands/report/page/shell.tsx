import type { VNode } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { RemarksContext } from "../../../output/page/chart.tsx";
import type { Page } from "../../../output/page/page.ts";
import { usePlace } from "../../../output/page/place.ts";
import { href, type Query, useRoute } from "../../../output/page/route.ts";
import { visible } from "../../../output/page/text.ts";
import { ThemeContext, useTheme } from "../../../output/page/theme.ts";
import type { ReportData } from "../../../output/report-data.ts";
import { remarksOf } from "./remarks.ts";

function View({ page, query }: { page: Page; query: Query }): VNode {
  const [error] = useErrorBoundary();
  if (error)
    return (
      <p class="warning" role="alert">
        This view could not be drawn: {String(error)}
      </p>
    );
  return <>{page.render(query)}</>;
}

export function Shell({ report, pages }: { report: ReportData; pages: Page[] }): VNode {
  const route = useRoute();
  const [theme, toggleTheme] = useTheme();
  const page = pages.find(({ id }) => id === route.page) ?? (pages[0] as Page);
  const place = `${page.id} ${route.query.key}`;
  const main = useRef<HTMLElement>(null);
  usePlace(main, place);
  useLayoutEffect(() => {
    document.title = visible(`${route.query.key ?? page.title} · ${report.name} · protocanary`);
  }, [place]);
  const { run } = report;
  return (
    <ThemeContext.Provider value={theme}>
      <RemarksContext.Provider value={remarksOf(report)}>
        <header class="top">
          {/* A link would put its target in the address, which holds the view. */}
          <button type="button" class="skip" onClick={() => main.current?.focus()}>
            Skip to the content
          </button>
          <a class="brand" href="#/">
            <svg viewBox="0 0 32 32" width="26" height="26" aria-hidden="true">
              <path d="M2 14l8 3c2-3 4-3 5-7a6 6 0 0 1 12 1c0 9-4 16-12 16C8 27 4 21 2 14z" fill="#f5c518" />
              <path d="M26.500 8.500L32 11l-5.300 2.500z" fill="#e2742b" />
              <circle cx="22.500" cy="9.500" r="1.400" fill="#1b1d22" />
            </svg>
            protocanary
          </a>
          <nav aria-label="Views">
            {pages
              .filter(({ under }) => !under)
              .map(({ id, title }) => (
                <a key={id} href={href(id)} aria-current={id === (page.under ?? page.id) ? "page" : undefined}>
                  {title}
                </a>
              ))}
          </nav>
          <button
            type="button"
            onClick={toggleTheme}
            aria-label={`Use the ${theme === "dark" ? "light" : "dark"} theme`}
          >
            ◐ {theme === "dark" ? "Light" : "Dark"}
          </button>
        </header>
        <main ref={main} tabIndex={-1}>
          {report.warnings.map((warning) => (
            <p key={warning} class="warning" role="alert">
              <b aria-hidden="true">▲ </b>
              {warning}
            </p>
          ))}
          {run && (
            <p class="note settings">
              <bdi>{visible(run.settings)}</bdi>
            </p>
          )}
          <View key={place} page={page} query={route.query} />
        </main>
        <footer class="note">
          <bdi>{report.name}</bdi>
          {run && (
            <>
              {" · "}agents: <bdi>{run.agents}</bdi> · started {run.started.slice(0, 16).replace("T", " ")} UTC ·
              protocanary {run.version}
            </>
          )}
        </footer>
      </RemarksContext.Provider>
    </ThemeContext.Provider>
  );
}
