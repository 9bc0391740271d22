import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isReturning } from "./place.ts";
import { amend, useRoute } from "./route.ts";

/** Something that opens in place. The address lists the open ones under `open`, and the body is built only then. */
export function Disclosure(props: {
  /** Unique in its view. */
  id: string;
  summary: ComponentChildren;
  class?: string;
  /** It is open unless the address says otherwise. */
  shown?: boolean;
  children(): ComponentChildren;
}): VNode {
  const id = encodeURIComponent(props.id);
  const toggled = (useRoute().query.open ?? "").split(",").filter(Boolean);
  const isOpen = toggled.includes(id) !== Boolean(props.shown);
  const element = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (isOpen && toggled.at(-1) === id && !isReturning()) element.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const toggle = (open: boolean): void => {
    if (open === isOpen) return;
    const others = toggled.filter((one) => one !== id);
    amend({ open: (others.length < toggled.length ? others : [...others, id]).join(",") });
  };
  return (
    <details ref={element} class={props.class} open={isOpen} onToggle={(event) => toggle(event.currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children()}
    </details>
  );
}
