import type { Exploration } from '../page/explorer/explore.js';
import { PlayEnded } from '../play/session.js';
import type { Stage } from '../play/stage.js';

export const PLAY_MS = 330_000;
/** Enough to get from the title back into play with what was saved. */
const AFTER_RELOAD_MS = 15_000;
/** A game that ends for good is reloaded to be played again, as a player would, this many times. */
const MAX_RELOADS = 6;

export interface PlayThrough {
  /** One for each page that was loaded. */
  explorations: Exploration[];
  /** It ran for its whole time, and was reloaded. */
  isComplete: boolean;
}

/** Explores the game that is on the stage for five minutes and seeks restarts for a little longer, reloading at least once. */
export async function playThrough(stage: Stage, seed: number, playMs = PLAY_MS): Promise<PlayThrough> {
  const explorations: Exploration[] = [];
  const startMs = stage.record.gameMs;
  const leftMs = () => playMs - (stage.record.gameMs - startMs);
  try {
    for (let reloads = 0; ; reloads++) {
      const isLast = reloads === MAX_RELOADS;
      const { value, ending } = await stage.attempt('explore', {
        seed: seed + reloads,
        durationMs: Math.max(leftMs(), AFTER_RELOAD_MS),
        isFirst: reloads === 0,
        leavesDeadEnds: !isLast,
      });
      if (value) explorations.push(value);
      if (ending && ending !== 'reloaded') break;
      if (isLast || (reloads > 0 && leftMs() <= 0)) return { explorations, isComplete: true };
      await stage.reload();
    }
  } catch (error) {
    if (!(error instanceof PlayEnded)) throw error;
  }
  return { explorations, isComplete: false };
}
