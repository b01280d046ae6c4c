import type { Untyped } from './rules.js';

/** The number at a dotted path. A missing last key counts as 0, as an item never yet owned does. */
export function amountAt(state: object, path: string): number {
  const [holder, key] = locate(state, path);
  const amount: unknown = holder[key] ?? 0;
  if (typeof amount !== 'number') throw new Error(`The state at "${path}" is not a number.`);
  return amount;
}

export function addAt(state: object, path: string, change: number): void {
  const [holder, key] = locate(state, path);
  holder[key] = amountAt(state, path) + change;
}

function locate(state: object, path: string): [holder: Untyped, key: string] {
  if (Object.hasOwn(state, path)) return [state, path];
  const keys = path.split('.');
  const last = keys.pop()!;
  const holder: unknown = keys.reduce((value: Untyped, key) => value?.[key], state);
  if (keys.length === 0 || typeof holder !== 'object' || holder === null) {
    throw new Error(`The state has no "${path}". Costs and counters name state paths, such as "coins".`);
  }
  return [holder, last];
}
