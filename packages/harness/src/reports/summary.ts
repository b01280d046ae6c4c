import type { Finding, GateId, Verdict } from '@ninegate/contracts';

/** What passing each gate means, for someone who has not read the manual. */
export const GATE_MEANINGS: Record<GateId, string> = {
  build: 'bundles and type-checks',
  boot: 'a scene runs and its assets load',
  errors: 'nothing throws or warns',
  render: 'every screen shows something sound',
  loop: 'frames keep completing',
  input: 'a player can get in and affect it',
  endurance: 'minutes of play, restarts and a reload',
  mechanics: 'the scenarios hold',
  outcome: 'the endings can be reached by input',
  wiring: 'actions reach the other systems',
  economy: 'no dead end, free money or lost unlock',
  save: 'progress survives a reload and an update',
  layout: 'controls and text fit the screen',
  pacing: 'the same speed at 30 and 120 Hz',
};

export const LAYERS = { L1: 'It runs (L1)', L2: 'It matches its design (L2)' };
export const MARKS = { passed: '✓', failed: '✗', skipped: '–' };

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

export const placeOf = ({ file, line }: Finding) => file && (line ? `${file}:${line}` : file);

export function headline({ passed, gates }: Verdict): { word: string; detail: string; tone: 'good' | 'mixed' | 'bad' } {
  const failed = (layer: string) =>
    gates.filter((gate) => gate.layer === layer && gate.status === 'failed').map(({ id }) => id);
  if (!passed) return { word: 'Failed', detail: `it must be mended: ${failed('L1').join(', ')}`, tone: 'bad' };
  if (failed('L2').length > 0) {
    return {
      word: 'Passed',
      detail: `it runs, but differs from its design: ${failed('L2').join(', ')}`,
      tone: 'mixed',
    };
  }
  return {
    word: 'Passed',
    detail: `${counted(gates.filter(({ status }) => status === 'passed').length, 'gate')} with no finding`,
    tone: 'good',
  };
}

export function playSummary({ timing: { gameMs, wallMs }, seed, traceHash }: Verdict): string {
  const played = gameMs > 0 ? `${Math.round(gameMs / 1000)} s of play judged` : 'Judged';
  return `${played} in ${seconds(wallMs)}, seed ${seed}, trace ${traceHash.slice(0, 12)}`;
}

export function requirementSummary({ requirements }: Verdict): string {
  return (['met', 'unmet', 'unchecked'] as const)
    .map((status) => [requirements.filter((each) => each.status === status).length, status] as const)
    .filter(([count, status]) => count > 0 || status === 'met')
    .map(([count, status]) => `${count} ${status}`)
    .join(', ');
}
