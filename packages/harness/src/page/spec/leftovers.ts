import { advance } from '../driver.js';
import { askHost } from '../host.js';
import { runningScenes } from '../observe.js';
import { liveState } from './state.js';

/** What a game keeps outside its state, where `load` does not reach: each plain value, by its path. */
export type Variables = Record<string, string | number | boolean | null>;

/** As the debugger lists the scopes that a function closes over, innermost first and ending with the window. */
type Scopes = ArrayLike<{ object: object }>;

/** Deep enough for `ui.selected.id`. Below that lie tables of content, which are large and do not change. */
const MODULE_DEPTH = 2;
const MAX_ITEMS = 32;
const MAX_CHARACTERS = 60;
/** Long enough for a bar of music or a timer that counts seconds. */
const TICK_MS = 1100;

const isPlain = (value: object) =>
  Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);

/** Getters are left alone: reading must not run the game's code. */
const fieldsOf = (holder: object) =>
  Object.keys(holder).map((key): [string, unknown] => [key, Object.getOwnPropertyDescriptor(holder, key)?.value]);

async function readVariables(): Promise<Variables> {
  const state = liveState();
  const found: Variables = {};
  const read = (path: string, value: unknown, depth: number): void => {
    if (typeof value === 'string') found[path] = value.slice(0, MAX_CHARACTERS);
    else if (typeof value === 'number') found[path] = Number.isFinite(value) ? value : String(value);
    else if (typeof value === 'boolean' || value === null) found[path] = value;
    else if (value instanceof Set) read(path, [...value].slice(0, MAX_ITEMS), 1);
    else if (typeof value === 'object' && value !== state && depth > 0 && isPlain(value)) {
      const fields = Array.isArray(value) ? Object.entries(value.slice(0, MAX_ITEMS)) : fieldsOf(value);
      for (const [key, inner] of fields) read(`${path}.${key}`, inner, depth - 1);
    }
  };

  for (const [index, { object }] of Array.from(await askHost<Scopes>({ kind: 'scopes' })).entries()) {
    // The window's own fields are the browser's and the libraries', apart from a flag that a game sets there.
    const depth = object === globalThis ? 0 : MODULE_DEPTH;
    for (const [name, value] of fieldsOf(object)) read(`${index}.${name}`, value, depth);
  }
  for (const scene of runningScenes()) {
    const { key } = scene.sys.settings;
    // In a module a Map is a cache; in a scene it is more often what the player has chosen.
    for (const [name, value] of fieldsOf(scene)) {
      if (value instanceof Map) read(`${key}.${name}`, [...value].slice(0, MAX_ITEMS), 2);
      else read(`${key}.${name}`, value, 0);
    }
    read(`${key}.registry`, { ...scene.sys.registry.getAll(), ...scene.data?.getAll?.() }, 1);
  }
  return { ...found, cookie: document.cookie };
}

const changed = (before: Variables, after: Variables) =>
  Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);

const STORES = ['localStorage', 'sessionStorage'] as const;

export interface Surroundings {
  variables: Variables;
  stores: [string, string][][];
}

export const readSurroundings = async (): Promise<Surroundings> => ({
  variables: await readVariables(),
  stores: STORES.map((name) => Object.entries<string>(globalThis[name])),
});

export function restoreStorage({ stores }: Surroundings): void {
  for (const [index, name] of STORES.entries()) {
    globalThis[name].clear();
    for (const [key, value] of stores[index] ?? []) globalThis[name].setItem(key, value);
  }
}

/** Numbers that have been seen to move with no input. They differ between any two moments of a new game too. */
const clocks = new Set<string>();

/** The variables that are not as they were in a new game. It may let time pass, to tell which of them are clocks. */
export async function findLeftovers({ variables: fresh }: Surroundings): Promise<string[]> {
  const used = await readVariables();
  const unexplained = () => changed(fresh, used).filter((path) => !clocks.has(path));
  const mayBeClocks = unexplained().every((path) => typeof used[path] === 'number');
  if (unexplained().length > 0 && mayBeClocks) {
    await advance(TICK_MS);
    for (const path of changed(used, await readVariables())) if (typeof used[path] === 'number') clocks.add(path);
  }
  return unexplained();
}
