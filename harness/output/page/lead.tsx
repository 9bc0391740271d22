import type { VNode } from "preact";
import type { Opening } from "../opening.ts";
import { href } from "./route.ts";

/** The opening sentences of a report's first page. */
export function Lead({ opening }: { opening: Opening }): VNode {
  const pieces = opening.flatMap((sentence, place) => [place > 0 ? " " : "", ...[sentence].flat()]);
  return (
    <p class="lead">
      {pieces.map((piece, place) =>
        typeof piece === "string" ? (
          piece
        ) : (
          <a key={place} href={href(piece.page, piece.query)}>
            {piece.text}
          </a>
        ),
      )}
    </p>
  );
}
