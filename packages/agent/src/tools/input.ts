import { z } from 'zod';
import type { Tool } from './tool.js';

const MAX_PROBLEMS_SHOWN = 20;
/** Each pass uncovers one more level of nested arrays. */
const MAX_REPAIR_PASSES = 12;

type Issue = z.core.$ZodIssue;

/** Validates a call's arguments, first undoing the ways in which models are known to mangle arrays and objects. */
export function parseToolInput(
  tool: Tool,
  json: string,
): { ok: true; input: unknown } | { ok: false; problem: string } {
  const input: unknown = JSON.parse(json);
  for (let pass = 0; ; pass++) {
    const parsed = tool.input.safeParse(input);
    if (parsed.success) return { ok: true, input: parsed.data };
    const { issues } = parsed.error;
    const repaired = pass < MAX_REPAIR_PASSES && leavesOf(issues).filter((issue) => repair(input, issue)).length > 0;
    if (repaired) continue;
    const shown = z.prettifyError({ issues: issues.slice(0, MAX_PROBLEMS_SHOWN) });
    const more = issues.length > MAX_PROBLEMS_SHOWN ? `\n…and ${issues.length - MAX_PROBLEMS_SHOWN} more.` : '';
    return { ok: false, problem: `Invalid input for ${tool.name}; nothing was done.\n${shown}${more}` };
  }
}

function leavesOf(issues: readonly Issue[], base: PropertyKey[] = []): Issue[] {
  return issues.flatMap((issue) => {
    const path = [...base, ...issue.path];
    return issue.code === 'invalid_union' ? leavesOf(issue.errors.flat(), path) : [{ ...issue, path }];
  });
}

function repair(root: unknown, issue: Issue): boolean {
  if (issue.code !== 'invalid_type') return false;
  const key = issue.path.at(-1);
  const parent = issue.path.slice(0, -1).reduce<unknown>(ownValue, root);
  if (key === undefined || !isObject(parent)) return false;
  const value = ownValue(parent, key);
  const wantsArray = issue.expected === 'array' || issue.expected === 'tuple';
  let meant: unknown;
  if (wantsArray && isObject(value) && Object.keys(value).join() === 'item') {
    // A list of one loses its brackets as well.
    meant = Array.isArray(value.item) ? value.item : [value.item];
  } else if (typeof value === 'string' && (wantsArray || issue.expected === 'object' || issue.expected === 'record')) {
    meant = parseJsonObject(value);
  }
  if (meant !== undefined) parent[key] = meant;
  return meant !== undefined;
}

/** An object or an array, or undefined if the text is anything else. */
export function parseJsonObject(text: string): Record<PropertyKey, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function ownValue(parent: unknown, key: PropertyKey): unknown {
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null;
}
