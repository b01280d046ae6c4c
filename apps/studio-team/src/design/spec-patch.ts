import { type PlaySpec } from '@ninegate/contracts';
import { z } from 'zod';

/** A spec in the making. It may be malformed, so that one bad line never costs the model the whole text again. */
export const SpecDraft = z.record(z.string(), z.unknown());
export type SpecDraft = z.infer<typeof SpecDraft>;

/** The lists whose items are replaced one by one, and the field that names an item. */
const KEYED_LISTS: Record<string, string> = { requirements: 'id', scenarios: 'id', wiring: 'action' };
const MAPS = ['state', 'controls', 'outcome', 'economy'];

const asMap = (value: unknown) => SpecDraft.safeParse(value).data;

function mergeList(old: unknown, added: unknown[], key: string): unknown[] {
  const nameOf = (item: unknown) => asMap(item)?.[key];
  // An item with no name could never be replaced or removed, so it lasts only until the next patch.
  const kept = (Array.isArray(old) ? (old as unknown[]) : []).filter((item) => nameOf(item) !== undefined);
  const oldNames = new Set(kept.map(nameOf));
  const replaced = [...oldNames].flatMap((name) => {
    const named = (item: unknown) => nameOf(item) === name;
    return added.some(named) ? added.filter(named) : kept.filter(named);
  });
  return [...replaced, ...added.filter((item) => !oldNames.has(nameOf(item)))];
}

function without(draft: SpecDraft, names: readonly unknown[]): SpecDraft {
  const prune = (map: SpecDraft) => Object.fromEntries(Object.entries(map).filter(([key]) => !names.includes(key)));
  const next = prune(draft);
  for (const [list, key] of Object.entries(KEYED_LISTS)) {
    const items = next[list];
    if (Array.isArray(items)) next[list] = items.filter((item) => !names.includes(asMap(item)?.[key]));
  }
  for (const name of MAPS) {
    const map = asMap(next[name]);
    if (map) next[name] = prune(map);
  }
  return next;
}

/** Removes the named items and keys, then lays `patch` over the rest. */
export function patchSpec(draft: SpecDraft, patch: SpecDraft, remove: readonly string[] = []): SpecDraft {
  const next = without(draft, remove);
  for (const [name, value] of Object.entries(patch)) {
    const key = Object.hasOwn(KEYED_LISTS, name) ? KEYED_LISTS[name] : undefined;
    const map = MAPS.includes(name) ? asMap(value) : undefined;
    if (key && Array.isArray(value)) next[name] = mergeList(next[name], value, key);
    else next[name] = map ? { ...asMap(next[name]), ...map } : value;
  }
  return next;
}

/** YAML reads `{ id: R1, text: eat, sleep }` as having a key `sleep` with no value. Nothing else can be meant. */
export function rejoinRequirements(patch: SpecDraft): SpecDraft {
  const requirements = z.array(SpecDraft).safeParse(patch.requirements).data;
  if (!requirements) return patch;
  const rejoin = ({ id, system, text, ...rest }: SpecDraft) => {
    const clauses = Object.keys(rest);
    // A key that is a number loses its place among the others.
    const isSplit =
      typeof text === 'string' && clauses.every((clause) => rest[clause] === null && !/^\d+$/.test(clause));
    return isSplit ? { id, system, text: [text, ...clauses].join(', ') } : { id, system, text, ...rest };
  };
  return { ...patch, requirements: requirements.map(rejoin) };
}

function coveredIds({ scenarios, outcome, wiring, economy }: PlaySpec): Set<string> {
  const checks = [...scenarios, outcome?.goal, outcome?.failure, ...wiring, ...(economy?.unlocks ?? [])];
  return new Set(checks.flatMap((check) => check?.covers ?? []));
}

/** How a ruling on a dispute would let the writer off a requirement. */
export function droppedRequirements(before: PlaySpec, after: PlaySpec): string[] {
  const [wasCovered, isCovered] = [coveredIds(before), coveredIds(after)];
  return before.requirements.flatMap(({ id, text }) => {
    if (!after.requirements.some((now) => now.id === id && now.text === text)) {
      return [`Requirement ${id} must stay as it was: ${text}`];
    }
    return wasCovered.has(id) && !isCovered.has(id) ? [`Requirement ${id} must still be covered by some check.`] : [];
  });
}

export const checksNothing = (spec: PlaySpec): boolean => !spec.requirements.some(({ id }) => coveredIds(spec).has(id));
