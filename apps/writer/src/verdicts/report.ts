import type { RequirementResult, Verdict } from '@ninegate/contracts';
import { findingsOf, type GateFinding, signatureOf } from './findings.js';

const SHOWN_PER_GATE = 12;
const SHOWN_REPLAY_STEPS = 12;
/** These follow from any crash, and say nothing beside the finding that names it. */
const SYMPTOMS = new Set(['not-booted', 'frames-stopped', 'play-ended']);

function describe(finding: GateFinding, earlierRepair?: string): string {
  const { file, line, scenario, message, hint, replay = [] } = finding;
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  const check = scenario && !message.includes(scenario) ? `[${scenario}] ` : '';
  const skipped = replay.length > SHOWN_REPLAY_STEPS ? '…; ' : '';
  return [
    `- ${check}${place}${message}`,
    replay.length > 0 && `  Replay: ${skipped}${replay.slice(-SHOWN_REPLAY_STEPS).join('; ')}`,
    hint && `  Hint: ${hint}`,
    earlierRepair && `  This mended the same finding before:\n${earlierRepair}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function headline(verdict: Verdict, failed: boolean): string {
  if (verdict.mode !== 'full') return failed ? 'Check: failed.' : 'Check: it type-checks and boots.';
  const counted = (status: RequirementResult['status']) => {
    const ids = verdict.requirements.filter((one) => one.status === status).map(({ id }) => id);
    return `${ids.length} ${status}${status !== 'met' && ids.length > 0 ? ` (${ids.join(' ')})` : ''}`;
  };
  const state = verdict.passed ? (failed ? 'L1 passed, L2 has findings' : 'no gate failed') : 'L1 failed';
  return `Verdict: ${state}. Requirements: ${counted('met')}, ${counted('unmet')}, ${counted('unchecked')}.`;
}

/** A verdict for the writer: gates in order, so that causes come before their symptoms. */
export function reportOf(verdict: Verdict, earlierRepairs: ReadonlyMap<string, string> = new Map()): string {
  const all = findingsOf(verdict);
  const causes = all.filter(({ code }) => !SYMPTOMS.has(code));
  const findings = causes.length > 0 ? causes : all;
  const sections = verdict.gates.flatMap(({ id, layer }) => {
    const own = findings.filter(({ gate }) => gate === id);
    if (own.length === 0) return [];
    const shown = own.slice(0, SHOWN_PER_GATE).map((one) => describe(one, earlierRepairs.get(signatureOf(one))));
    const more = own.length > SHOWN_PER_GATE ? [`- and ${own.length - SHOWN_PER_GATE} more`] : [];
    return [`${id} (${layer}):`, ...shown, ...more];
  });
  const unplayed = verdict.passed && verdict.mode === 'full' ? verdict.neverHappened : [];
  return [
    headline(verdict, findings.length > 0),
    ...sections,
    ...(unplayed.length > 0 ? [`Never happened in play (no fault by itself): ${unplayed.join(' ')}`] : []),
    ...verdict.notes.map((note) => `Note: ${note}`),
  ].join('\n');
}
