import type { Json, Probe, PROBE_GLOBAL, ProbeRules } from '@ninegate/contracts';

const PROBE: typeof PROBE_GLOBAL = 'ninegate';

export const KIT_OUTCOME = 'kit.outcome';

/** Why a step could not be done, in the words of a finding. */
export class Problem extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly hint?: string,
    /** The game's own stack, where its code threw. */
    readonly gameStack?: string,
  ) {
    super(message);
  }
}

export function findProbe(): Probe | undefined {
  const probe = Reflect.get(globalThis, PROBE) as Partial<Probe> | undefined;
  return typeof probe?.state === 'function' ? (probe as Probe) : undefined;
}

export const liveState = (): Json => findProbe()?.state() ?? null;

export const copy = (state: Json): Json => JSON.parse(JSON.stringify(state)) as Json;

export const canFork = () => typeof findProbe()?.fork === 'function';

export function fork(state: Json): ProbeRules {
  const rules = findProbe()?.fork(copy(state));
  if (!rules) throw new TypeError('The probe gave no copy of its rules');
  return rules;
}

type Holder = Record<string, Json>;

export const isHolder = (value: unknown): value is Holder => typeof value === 'object' && value !== null;

export function valueAt(state: Json | undefined, path: string): Json | undefined {
  let value = state;
  for (const key of path.split('.')) value = isHolder(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

export function numberAt(state: Json, path: string): number {
  const value = valueAt(state, path);
  return typeof value === 'number' ? value : 0;
}

/** A copy of the state with a scenario's values written into it. */
export function withGiven(state: Json, given: Record<string, Json>): Json {
  const next = copy(state);
  for (const [path, value] of Object.entries(given)) {
    const dot = path.lastIndexOf('.');
    const [holder, key] = [dot < 0 ? next : valueAt(next, path.slice(0, dot)), path.slice(dot + 1)];
    if (!isHolder(holder) || (dot < 0 && !Object.hasOwn(holder, key))) throw missingPath(state, path);
    if (Array.isArray(holder) && key === 'length') holder.length = Number(value);
    else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  }
  return next;
}

export function missingPath(state: Json, path: string): Problem {
  const keys = path.split('.');
  const depth = keys.findIndex((_, index) => valueAt(state, keys.slice(0, index + 1).join('.')) === undefined);
  const parent = keys.slice(0, depth).join('.');
  const holder = parent ? valueAt(state, parent) : state;
  const has = isHolder(holder) && !Array.isArray(holder) ? `has ${list(Object.keys(holder))}` : `is ${show(holder)}`;
  return new Problem(
    'missing-state',
    `The state has no "${path}": ${parent ? `"${parent}"` : 'its top level'} ${has}.`,
    'Keep this value in the state under the exact path that the play spec declares.',
  );
}

export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a === b || Math.abs(a - b) < 1e-9;
  if (!isHolder(a) || !isHolder(b)) return (a ?? null) === (b ?? null);
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return Array.isArray(a) === Array.isArray(b) && [...keys].every((key) => equal(a[key], b[key]));
}

/** Every value that is not itself a holder, by its path. */
export function leaves(value: Json | undefined, path = '', found = new Map<string, Json>()): Map<string, Json> {
  if (!isHolder(value)) return found.set(path, value ?? null);
  for (const [key, inner] of Object.entries(value)) leaves(inner, path ? `${path}.${key}` : key, found);
  return found;
}

/** The innermost paths at which two states differ. */
export function differences(a: Json | undefined, b: Json | undefined, path = '', found: string[] = []): string[] {
  if (isHolder(a) && isHolder(b)) {
    for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
      if (a[key] !== b[key]) differences(a[key], b[key], path ? `${path}.${key}` : key, found);
    }
  } else if (!equal(a, b)) found.push(path);
  return found;
}

/** The path of a number that is NaN or infinite. */
export function findNonFinite(value: Json | undefined): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : '';
  if (!isHolder(value)) return undefined;
  for (const key in value) {
    const rest = findNonFinite(value[key]);
    if (rest !== undefined) return rest ? `${key}.${rest}` : key;
  }
  return undefined;
}

export function show(value: Json | undefined): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));
  const text = JSON.stringify(value) ?? 'missing';
  return text.length > 120 ? `${text.slice(0, 117)}...` : text;
}

export function list(names: string[], most = 20): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > most ? ` and ${distinct.length - most} more` : '';
  return distinct.length > 0 ? distinct.slice(0, most).join(', ') + more : 'nothing';
}

export function duration(ms: number): string {
  if (ms < 120_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return ms < 7_200_000
    ? `${Number((ms / 60_000).toFixed(ms < 600_000 ? 1 : 0))} minutes`
    : `${Number((ms / 3_600_000).toFixed(1))} hours`;
}
