// Back and Forward return to where the reader was. A browser cannot do it, as the view is drawn only afterwards.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Place {
  top: number;
  /** The address of the link by which the reader left. */
  link?: string | null;
}

const places = new Map<number, Place>();
const INPUTS = ["wheel", "touchstart", "keydown", "pointerdown"];
let returning = false;

/** Whether the reader has come back to this view and done nothing since. Then it must not scroll by itself. */
export const isReturning = (): boolean => returning;

/** What tells this entry of the history from the others, also after a reload. */
function entryId(): number {
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  return history.state;
}

/** A view may grow as its content loads, so this goes on until the place is reached or `signal` ends it. */
function returnTo({ top, link }: Place, signal: AbortSignal): void {
  const attempt = (): void => {
    const links = [...document.querySelectorAll<HTMLElement>("main a")];
    links.find((one) => one.getAttribute("href") === link)?.focus({ preventScroll: true });
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) observer.disconnect();
  };
  const observer = new ResizeObserver(attempt);
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  attempt();
}

/** A new `view` starts at its top, with the focus on `main`. */
export function usePlace(main: RefObject<HTMLElement | null>, view: string): void {
  const entry = entryId();
  const last = useRef<{ entry: number; view: string } | undefined>(undefined);
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    const [leaving, acting] = [new AbortController(), new AbortController()];
    const place = last.current?.entry === entry ? undefined : places.get(entry);
    if (last.current && last.current.view !== view) {
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    last.current = { entry, view };
    returning = place !== undefined;
    if (place) returnTo(place, acting.signal);
    const act = (): void => {
      returning = false;
      acting.abort();
    };
    const remember = ({ target }: Event): void => {
      const link = target instanceof Element ? target.closest("a")?.getAttribute("href") : undefined;
      if (history.state === entry) places.set(entry, { top: scrollY, link: link ?? places.get(entry)?.link });
    };
    const options = { signal: leaving.signal, passive: true, capture: true };
    for (const type of INPUTS) addEventListener(type, act, options);
    for (const type of ["scroll", "click"]) addEventListener(type, remember, options);
    return () => {
      leaving.abort();
      acting.abort();
    };
  }, [entry, view]);
}
