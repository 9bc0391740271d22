import { seededIds } from "../../evidence/ids.ts";

/** Draws one item, in proportion to its weight. */
export type Draw = <Item>(items: readonly Item[], weightOf?: (item: Item) => number) => Item | undefined;

/** The same seed gives the same draws. */
export function drawWith(seed: string): Draw {
  const ids = seededIds(seed);
  return (items, weightOf = () => 1) => {
    const weights = items.map(weightOf);
    let left =
      (Number.parseInt(ids.hex("lot").slice(0, 12), 16) / 2 ** 48) * weights.reduce((sum, one) => sum + one, 0);
    return items.find((_, index) => {
      left -= weights[index] ?? 0;
      return left < 0;
    });
  };
}
