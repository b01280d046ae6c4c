import type { Json } from '@ninegate/contracts';
import { heartbeat } from '../host.js';
import { namedControls } from './controls.js';
import { type Fault, toFault } from './fault.js';
import { canFork, copy, findProbe, isHolder, liveState, missingPath, valueAt } from './state.js';

/** Where a declared path breaks off. An empty list, an empty map or a null may yet be filled by play. */
function isMissing(state: Json, path: string): boolean {
  const [first = '', ...rest] = path.split('.');
  let value = valueAt(state, first);
  for (const key of rest) {
    if (
      value === null ||
      (isHolder(value) && (Array.isArray(value) || key === '*' || Object.keys(value).length === 0))
    ) {
      return false;
    }
    value = valueAt(value, key);
  }
  return value === undefined;
}

/** What the game offers of the interface that the spec declares. */
export function survey(paths: string[]) {
  const state = copy(liveState());
  const missing: Fault[] = findProbe()
    ? paths.filter((path) => isMissing(state, path)).map((path) => toFault(missingPath(state, path)))
    : [];
  return {
    hasProbe: !!findProbe(),
    canLoad: !!findProbe()?.load,
    canFork: canFork(),
    missing,
    controls: namedControls().map(({ name }) => name),
  };
}

const MAX_AUDIT_LINES = 12;
const MAX_AUDIT_CHARACTERS = 600;

export function auditContent() {
  const { faults = [], notes = [] } = findProbe()?.audit?.(heartbeat) ?? {};
  const brief = (lines: unknown[]) =>
    lines.slice(0, MAX_AUDIT_LINES).map((line) => String(line).slice(0, MAX_AUDIT_CHARACTERS));
  return { faults: brief(faults), notes: brief(notes) };
}
