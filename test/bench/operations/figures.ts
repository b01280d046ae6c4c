export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;
export const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, i) => make(i));

export const atMost = (name: string, value: number, most: number) => ({
  name,
  value,
  target: `at most ${most}`,
  met: value <= most,
});
export const noted = (name: string, value: number) => ({
  name,
  value,
  target: 'none: for the capacity page',
  met: true,
});
