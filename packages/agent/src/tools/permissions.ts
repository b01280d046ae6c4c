import type { Tool } from './tool.js';

export type PermissionMode = 'default' | 'explore' | 'accept_edits' | 'bypass' | 'dont_ask';
type Behavior = 'allow' | 'ask' | 'deny';

/** In `tool` and `subject`, `*` stands for any text. */
export interface PermissionRule {
  tool: string;
  subject?: string;
  behavior: Behavior;
}

export interface Permissions {
  mode: PermissionMode;
  rules?: readonly PermissionRule[];
}

export function decidePermission({ mode, rules = [] }: Permissions, tool: Tool, input: unknown): Behavior {
  const subjects = tool.subjects?.(input) ?? [];
  const rulesThat = (behavior: Behavior) =>
    rules.filter((rule) => rule.behavior === behavior && matches(rule.tool, tool.name));
  const covers = (behavior: Behavior, subject?: string) =>
    rulesThat(behavior).some(
      (rule) => rule.subject === undefined || (subject !== undefined && matches(rule.subject, subject)),
    );
  const touches = (behavior: Behavior) => covers(behavior) || subjects.some((subject) => covers(behavior, subject));
  const ask = mode === 'dont_ask' ? 'deny' : 'ask';

  if (touches('deny') || (mode === 'explore' && !tool.readOnly)) return 'deny';
  if (touches('ask')) return ask;
  if (tool.readOnly || mode === 'bypass' || (mode === 'accept_edits' && !tool.external)) return 'allow';
  const allowed = covers('allow') || (subjects.length > 0 && subjects.every((subject) => covers('allow', subject)));
  return allowed ? 'allow' : ask;
}

/** Not a regular expression, whose backtracking a model's long subject could make slow. */
function matches(pattern: string, text: string): boolean {
  const [head = '', ...middle] = pattern.split('*');
  const tail = middle.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let position = head.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - tail.length >= position && text.endsWith(tail);
}
