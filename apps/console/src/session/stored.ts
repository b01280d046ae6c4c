import { useSyncExternalStore } from 'react';
import type { z } from 'zod';

const PREFIX = 'ninegate:';
const listeners = new Set<() => void>();
const known = new Map<string, unknown>();
const notify = () => listeners.forEach((listener) => listener());

addEventListener('storage', () => {
  known.clear();
  notify();
});

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function read<Value>(name: string, schema: z.ZodCatch<z.ZodType<Value>>): Value {
  if (!known.has(name)) {
    let saved: unknown;
    try {
      saved = JSON.parse(localStorage.getItem(PREFIX + name) ?? 'null');
    } catch {
      // Unreadable is the same as absent.
    }
    known.set(name, schema.parse(saved));
  }
  return known.get(name) as Value;
}

/** Storage that is full or denied still keeps the value for as long as the page is open. */
export function store(name: string, value: unknown): void {
  if (value === undefined) known.delete(name);
  else known.set(name, value);
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // See above.
  }
  notify();
}

/** State that outlives a reload. Setting it to `undefined` returns it to the schema's fallback. */
export function useStored<Value>(name: string, schema: z.ZodCatch<z.ZodType<Value>>) {
  const value = useSyncExternalStore(subscribe, () => read(name, schema));
  const update = (change: (now: Value) => Value | undefined) => store(name, change(read(name, schema)));
  return [value, update] as const;
}
