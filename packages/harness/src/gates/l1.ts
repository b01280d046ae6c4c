import type { Finding, GateId, GateResult, VerifyMode } from '@ninegate/contracts';
import type { Incident } from '../page/protocol.js';
import { PlayEnded } from '../play/session.js';
import type { Stage } from '../play/stage.js';
import { collectFindings, EXPLORER } from './findings.js';
import { type InputResult, judgeInput } from './input.js';
import { type PlayThrough, playThrough } from './play-through.js';
import type { SourceFinder } from './source-finder.js';

export const PLAYED_GATES = ['boot', 'errors', 'render', 'loop', 'input', 'endurance'] as const satisfies GateId[];
const MAX_FINDINGS = 8;

/** What the explorer established. Later plays can still add incidents to the stage's record. */
export interface Played extends PlayThrough {
  hasBooted: boolean;
  input: InputResult;
}

const QUICK = 'A quick check does not play.';
const NOT_BOOTED = 'The game did not boot.';

export async function playL1(
  stage: Stage,
  mode: VerifyMode,
  seed: number,
  source: SourceFinder,
  playMs?: number,
): Promise<Played> {
  const played: Played = {
    hasBooted: false,
    explorations: [],
    isComplete: false,
    input: { kind: 'unknown', reason: NOT_BOOTED },
  };
  try {
    await stage.open({ label: EXPLORER, seed });
    played.hasBooted = true;
    if (mode === 'quick') {
      played.input = { kind: 'unknown', reason: QUICK };
      const { value } = await stage.attempt('explore', { seed, durationMs: 0, isFirst: true, leavesDeadEnds: false });
      played.explorations = value ? [value] : [];
      return played;
    }
    played.input = { kind: 'unknown', reason: 'Play ended before input could be judged.' };
    Object.assign(played, await playThrough(stage, seed, playMs));
    const [exploration] = played.explorations;
    if (exploration) played.input = await judgeInput({ stage, seed, exploration, source }, played.isComplete);
  } catch (error) {
    if (!(error instanceof PlayEnded)) throw error;
  }
  return played;
}

export const hasThrown = (incidents: Incident[]) =>
  incidents.some(({ code }) => code === 'exception' || code === 'unhandled-rejection');

/** Why a gate that found nothing has not passed either. */
function doubt(id: GateId, played: Played, mode: VerifyMode): string | undefined {
  if (id === 'errors' || id === 'boot') return undefined;
  if (!played.hasBooted) return NOT_BOOTED;
  if (id === 'input') return played.input.kind === 'unknown' ? played.input.reason : undefined;
  if (id !== 'endurance' || played.isComplete) return undefined;
  return mode === 'quick' ? QUICK : 'Play ended early; another gate, or a note, says why.';
}

export function l1Gates(stage: Stage, played: Played, mode: VerifyMode, source: SourceFinder): GateResult[] {
  const { incidents } = stage.record;
  const byGate = collectFindings(incidents, source);
  const add = (id: GateId, ...findings: Finding[]) => byGate.set(id, [...(byGate.get(id) ?? []), ...findings]);
  if (played.input.kind === 'judged') add('input', ...played.input.findings);
  // A page that threw has made no game and begun no scene because it threw.
  const isSymptom = ({ code }: Finding) => hasThrown(incidents) && ['no-game', 'no-scene'].includes(code);
  byGate.set('boot', byGate.get('boot')?.filter((finding) => !isSymptom(finding)) ?? []);
  if (!played.hasBooted && byGate.get('boot')?.length === 0) {
    add('boot', { code: 'not-booted', message: 'The game stopped before a scene ran. Another gate gives the cause.' });
  }
  if (played.hasBooted && stage.hasStalled && !byGate.has('loop')) {
    const cause = byGate.get('errors')?.findLast(({ code }) => code === 'exception');
    const message = `Frames stopped completing${cause ? ', because of the exception in the errors gate' : ''}.`;
    add('loop', { code: 'frames-stopped', message, ...(cause?.file && { file: cause.file, line: cause.line }) });
  }

  return PLAYED_GATES.map((id) => {
    const findings = byGate.get(id)?.slice(0, MAX_FINDINGS) ?? [];
    const reason = findings.length === 0 ? doubt(id, played, mode) : undefined;
    if (reason) return { id, layer: 'L1', status: 'skipped', findings, reason };
    return { id, layer: 'L1', status: findings.length > 0 ? 'failed' : 'passed', findings };
  });
}
