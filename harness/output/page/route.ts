// The whole view is in the URL's fragment, so that it can be shared and the browser's Back works.
import { useEffect, useState } from "preact/hooks";

export type Query = Record<string, string | undefined>;

export function href(page: string, query: Query = {}): string {
  const search = String(
    new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  );
  return `#/${page}${search && `?${search}`}`;
}

function current(): { page: string; query: Query } {
  const [page = "", ...search] = location.hash.replace(/^#\/?/, "").split("?");
  return { page, query: Object.fromEntries(new URLSearchParams(search.join("?"))) };
}

/** Changes this view's query, and adds nothing to the history. */
export function amend(changes: Query): void {
  const { page, query } = current();
  history.replaceState(history.state, "", href(page, { ...query, ...changes }));
  dispatchEvent(new Event("hashchange"));
}

export function useRoute(): ReturnType<typeof current> {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return current();
}
