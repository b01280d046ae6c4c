import { createRandom } from './random.js';
import type { FullState, Rules, Untyped } from './rules.js';

export const copyJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function newState<State>(rules: Rules<State>, seed: number): FullState<State> {
  const kit = {
    version: (rules.migrations?.length ?? 0) + 1,
    shape: shapeOf(rules.state(createRandom({ seed: 0 }))),
    seed,
    playedMs: 0,
    day: 0,
    outcome: 'playing' as const,
    tutorialStep: 0,
  };
  const state = rules.state(createRandom(kit));
  requireJson(state, 'state');
  // A copy, so that play never writes into a content table that `state()` handed out.
  return { ...copyJson(state), kit };
}

/** A saved state as today's rules need it: migrated, and with the fields added since. Throws if it cannot be. */
export function upgradeState<State>(rules: Rules<State>, saved: unknown): FullState<State> {
  if (!isRecord(saved)) throw new Error('A save must be an object.');
  const state: Untyped = copyJson(saved);
  const fresh = newState(rules, 0);
  const { version = fresh.kit.version, shape } = state.kit ?? {};
  if (!Number.isInteger(version) || version < 1 || version > fresh.kit.version) {
    throw new Error(`The save is of version ${version}, and this game reads up to version ${fresh.kit.version}.`);
  }
  for (const migrate of rules.migrations?.slice(version - 1) ?? []) migrate(state);
  // While the shape is unchanged, a missing inner key is one that play removed, such as a used-up item.
  fillMissing(state, fresh, shape !== fresh.kit.shape);
  state.kit = { ...fresh.kit, ...state.kit, version: fresh.kit.version, shape: fresh.kit.shape };
  return state;
}

function fillMissing(target: Record<string, unknown>, source: Record<string, unknown>, deep: boolean): void {
  for (const [key, value] of Object.entries(source)) {
    const held = target[key];
    if (held === undefined) target[key] = value;
    else if (deep && isRecord(held) && isRecord(value)) fillMissing(held, value, deep);
  }
}

function shapeOf(state: unknown): number {
  const keys = JSON.stringify(state, (_key, value: unknown) => (isRecord(value) ? value : 0));
  let hash = 0;
  for (let index = 0; index < keys.length; index++) hash = (Math.imul(hash, 31) + keys.charCodeAt(index)) >>> 0;
  return hash;
}

function requireJson(value: unknown, path: string): void {
  if (typeof value === 'object' && value !== null) {
    if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) {
      for (const [key, inner] of Object.entries(value)) requireJson(inner, `${path}.${key}`);
      return;
    }
  } else if (typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'function') return;
  throw new Error(
    `${path} cannot be saved. State holds only finite numbers, strings, booleans, null, arrays and objects.`,
  );
}
