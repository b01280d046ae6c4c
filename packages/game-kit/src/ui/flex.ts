export interface Flexible {
  least: number;
  wanted: number;
  grow: number;
}

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/**
 * Shares a length out. Those that grow divide what the others leave, in proportion, but keep their least size;
 * the others get what they want, and give way towards their least only when they must.
 */
export function shareOut(items: readonly Flexible[], room: number): number[] {
  const sizes = items.map((item) => (item.grow ? item.least : item.wanted));
  const excess = sum(sizes) - room;
  if (excess > 0) {
    const slack = sum(items.map((item, at) => sizes[at]! - item.least));
    const share = Math.min(1, excess / slack);
    return items.map((item, at) => sizes[at]! - (sizes[at]! - item.least) * share);
  }

  const growers = items.flatMap((item, at) => (item.grow ? [{ ...item, at }] : []));
  let pool = sum(growers.map(({ least }) => least)) - excess;
  let shares = sum(growers.map(({ grow }) => grow));
  for (const { least, grow, at } of growers.toSorted((a, b) => b.least / b.grow - a.least / a.grow)) {
    sizes[at] = Math.max(least, (pool * grow) / shares);
    pool -= sizes[at];
    shares -= grow;
  }
  return sizes;
}

export type Justify = 'start' | 'center' | 'end' | 'between';

/** The centre of each size along a length that is centred on 0. */
export function centres(sizes: readonly number[], room: number, gap: number, justify: Justify): number[] {
  const spare = Math.max(0, room - sum(sizes) - gap * (sizes.length - 1));
  const spread = justify === 'between' && sizes.length > 1 ? spare / (sizes.length - 1) : 0;
  let edge = -room / 2 + spare * { start: 0, between: 0, center: 0.5, end: 1 }[justify];
  return sizes.map((size) => {
    const centre = edge + size / 2;
    edge += size + gap + spread;
    return centre;
  });
}
