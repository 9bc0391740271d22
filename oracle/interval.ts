/** The pairs of one workflow: `n` of `of` count. */
export interface Cluster {
  n: number;
  of: number;
}

const Z = 1.959964;
const T_FOR_FEW_DEGREES = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157];

/** The 97.5% point of Student's t. From ten degrees of freedom on, a Cornish-Fisher expansion is good to 0.0001. */
export function studentT(degrees: number): number {
  const terms = [
    Z,
    (Z ** 3 + Z) / 4,
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96,
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384,
    1.59,
  ];
  return T_FOR_FEW_DEGREES[degrees - 1] ?? sum(terms.map((term, power) => term / degrees ** power));
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function wilson(share: number, size: number, quantile: number): [number, number] {
  const spread = quantile ** 2 / size;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(share * (1 - share) * spread + spread ** 2 / 4) / (1 + spread);
  return [share === 0 ? 0 : centre - half, share === 1 ? 1 : centre + half];
}

/** The cluster-robust variance of Σn ÷ Σof. Repeating every pair leaves it as it is. */
function ratioVariance(clusters: Cluster[]): number {
  const total = sum(clusters.map(({ of }) => of));
  const ratio = sum(clusters.map(({ n }) => n)) / total;
  const squares = sum(clusters.map(({ n, of }) => ((n - ratio * of) / total) ** 2));
  return (clusters.length / (clusters.length - 1)) * squares;
}

/**
 * A 95% Wilson interval on the effective sample size that the spread between clusters implies. That size never passes
 * `distinct`, the number of different pairs, so repeats that agree do not narrow it.
 */
export function clusteredInterval(all: Cluster[], distinct: number): [number, number] {
  const clusters = all.filter(({ of }) => of > 0);
  if (clusters.length < 2) return [0, 1];
  const share = sum(clusters.map(({ n }) => n)) / sum(clusters.map(({ of }) => of));
  // With no variation there is no sign of how alike a cluster's pairs are, so each cluster counts as one.
  if (share === 0 || share === 1) return wilson(share, clusters.length, Z);
  const size = Math.min(distinct, (share * (1 - share)) / ratioVariance(clusters));
  return wilson(share, size, studentT(clusters.length - 1));
}
