import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Calls `fit` before the element is painted, and again when its width or one of the `inputs` changes. */
export function useWidth(
  ref: RefObject<HTMLElement | null>,
  fit: (element: HTMLElement) => void,
  inputs?: unknown[],
): void {
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    let width = -1;
    let frame = 0;
    const refit = (): void => {
      if (element.clientWidth === width) return;
      width = element.clientWidth;
      fit(element);
    };
    const observer = new ResizeObserver(() => {
      frame = requestAnimationFrame(refit);
    });
    observer.observe(element);
    refit();
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, inputs);
}

export const overflows = (element: HTMLElement): boolean => element.scrollWidth > element.clientWidth;

/** What scrolls sideways is a tab stop, so that the arrow keys can scroll it. */
export function reachIfScrolling(element: HTMLElement): void {
  if (overflows(element)) element.tabIndex = 0;
  else element.removeAttribute("tabindex");
}
